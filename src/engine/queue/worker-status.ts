import { RunStopped } from "../../core/async/run-stopped.js";
import { InputError, listFirst } from "../../core/input/errors.js";
import { groupBy } from "../../core/input/group-by.js";
import type { Decision } from "./protocol.js";

// Workers that were started together with the command need a moment to show up.
const PATIENCE = 4;

/** Follows the workers' decisions on a command's jobs, and decides whether there is anyone to wait for. */
export class WorkerStatus {
  /** Those whose last word was yes. If one is gone, it may be on its way back. */
  private readonly accepted = new Set<string>();
  private readonly told = new Set<string>();
  private idleRounds = 0;

  constructor(
    private readonly address: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** Called about once a second. Throws if every worker refuses. */
  review(decisions: ReadonlyMap<string, Decision | null>): void {
    const refusals = [...decisions].flatMap(([worker, decision]) => {
      if (decision?.accepts) this.accepted.add(worker);
      if (!decision || decision.accepts) return [];
      this.accepted.delete(worker);
      return { worker, ...decision };
    });
    const reasons = [...groupBy(refusals, ({ message }) => message)].map(([message, some]) => ({
      message,
      line: `${listFirst(
        some.map(({ worker }) => worker),
        3,
      ).join(", ")}: ${message}`,
    }));
    this.idleRounds = refusals.length < decisions.size ? 0 : this.idleRounds + 1;
    if (this.idleRounds > 0 && refusals.length > 0 && this.accepted.size === 0) {
      if (this.idleRounds < PATIENCE) return;
      const message = [
        "Every worker refuses these jobs.",
        ...listFirst(
          reasons.map(({ line }) => line),
          5,
        ),
      ].join("\n");
      const why = refusals.map((refusal) => refusal.why).find((one) => one !== "input");
      throw why ? new RunStopped(why, message) : new InputError(message);
    }
    for (const { message, line } of reasons) {
      if (this.told.has(message)) continue;
      this.told.add(message);
      this.warn(`A worker refuses these jobs. ${line}`);
    }
    if (this.idleRounds === PATIENCE)
      this.warn(`Waiting for a worker. Start one with: assayer worker --queue ${this.address}`);
  }
}
