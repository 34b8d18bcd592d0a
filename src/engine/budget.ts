import { join } from "node:path";
import { RunStopped } from "../core/async/run-stopped.js";
import { appendRecord, readJsonLines } from "../core/store/json-lines.js";
import { computeCost, type Prices, type Usage } from "../core/transcript/usage.js";

export interface Limits {
  tokenBudget?: number;
  maxCost?: number;
  prices?: Prices;
}

interface Spending {
  tokens: number;
  cost: number;
}

/** What jobs had used when they were dropped. No record shows it, but it was paid for. */
export const DROPPED_FILE = "dropped.jsonl";

const meters = [
  { flag: "--token-budget", limit: "tokenBudget", unit: "tokens" },
  { flag: "--max-cost", limit: "maxCost", unit: "cost" },
] as const;

/**
 * Keeps a run within its limits. As it nears one, jobs run singly, and the last may finish. If several
 * are under way when it is reached, they are dropped. So a run overshoots by one job, or a request of each.
 */
export class Budget {
  private readonly spent: Spending = { tokens: 0, cost: 0 };
  private readonly unrecorded: Spending = { tokens: 0, cost: 0 };
  private paidJobs = 0;
  private running = 0;
  recordedTokens = 0;

  constructor(
    private readonly limits: Limits,
    private readonly folder: string,
  ) {
    for (const { value } of readJsonLines(join(folder, DROPPED_FILE))) {
      for (const { unit } of meters)
        this.spent[unit] += Number((value as Partial<Spending> | undefined)?.[unit]) || 0;
    }
  }

  /** Whether another job may start. */
  admit(): boolean {
    if (this.running === 0) this.stopIfSpent();
    return meters.every(({ limit, unit }) => {
      const most = this.limits[limit];
      if (most === undefined || this.running === 0) return true;
      return this.paidJobs > 0 && this.spent[unit] * (1 + (this.running + 1) / this.paidJobs) <= most;
    });
  }

  /** A model whose replies are charged as they come. */
  metered<Request, Reply extends { message?: { usage?: Usage } }>(
    model: (request: Request) => Promise<Reply>,
  ): typeof model {
    return async (request) => {
      if (this.running > 1) this.stopIfSpent();
      const reply = await model(request);
      const usage = reply.message?.usage;
      if (usage) for (const total of [this.spent, this.unrecorded]) this.add(total, usage);
      return reply;
    };
  }

  async during<Result>(job: () => Promise<Result>): Promise<Result> {
    this.running++;
    return job().finally(() => this.running--);
  }

  /** For a record that was there before. */
  noteStored(usage: Usage): void {
    this.add(this.spent, usage);
    this.count(usage);
  }

  /** For a new record, whose replies were metered. */
  noteRecorded(usage: Usage): void {
    this.add(this.unrecorded, usage, -1);
    this.count(usage);
  }

  storeDropped(): void {
    if (this.unrecorded.tokens <= 0 || meters.every(({ limit }) => this.limits[limit] === undefined)) return;
    try {
      appendRecord(join(this.folder, DROPPED_FILE), this.unrecorded);
      Object.assign(this.unrecorded, { tokens: 0, cost: 0 });
    } catch {
      // The disk is full, and the run is stopping with a message that says so.
    }
  }

  private count({ input, output }: Usage): void {
    this.recordedTokens += input + output;
    if (input + output > 0) this.paidJobs++;
  }

  private add(total: Spending, usage: Usage, sign = 1): void {
    total.tokens += sign * (usage.input + usage.output);
    if (this.limits.prices) total.cost += sign * computeCost(usage, this.limits.prices);
  }

  private stopIfSpent(): void {
    for (const { flag, limit, unit } of meters) {
      const [most, used] = [this.limits[limit], this.spent[unit]];
      if (most === undefined || used < most) continue;
      const shown = Number.isInteger(used) ? used : Number(used.toPrecision(4));
      throw new RunStopped(
        "budget",
        `The run has used ${shown} of its ${flag} of ${most}. Resume with a higher ${flag}.`,
      );
    }
  }
}
