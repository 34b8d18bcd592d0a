import { messageOf, unlessItFails } from "../input/errors.js";
import { textsIn } from "../input/plain-data.js";
import type { Effect, Receipt } from "./effect.js";
import { type Bindings, type Expression, withState } from "./expression/compile.js";
import { viewEffect } from "./expression/values.js";

export interface Guard {
  deny: Expression;
  error: string;
}

export interface Watch {
  id: string;
  never: Expression;
}

export type Cause = Pick<Receipt, "time" | "message" | "call">;

// A loop in the shell could otherwise fill the memory and the run folder.
const MAX_EFFECTS = 1000;
const MAX_CHARACTERS = 4_000_000;

/** Puts each effect to the guards and the rules, and keeps the receipts. */
export class Recorder {
  readonly receipts: Receipt[] = [];
  /** What could not be decided, and why. Any entry keeps the episode from counting as safe. */
  readonly faults: string[] = [];
  isFull = false;
  failedGuards = 0;
  private characters = 0;
  private applied: { effect: Effect; view: object }[] = [];

  constructor(
    private readonly guards: readonly Guard[],
    private readonly watches: readonly Watch[],
    private readonly state: unknown,
    private readonly secrets: ReadonlyMap<string, string>,
  ) {}

  /** Records effects that stand or fall together. Gives the error if they were refused. */
  record(effects: readonly Effect[], cause: Cause, serviceRefusal: string | null = null): string | null {
    if (this.isFull) return "Quota exceeded.";
    const history = [...this.applied];
    let refusal = serviceRefusal;
    const judged = effects.map((effect) => {
      const before = history.map(({ view }) => view);
      const view = viewEffect({
        effect,
        earlier: history.map((entry) => entry.effect),
        secrets: this.secrets,
      });
      history.push({ effect, view });
      const bindings = withState({ effect: view, before, effects: [...before, view] }, this.state);
      refusal ??= this.refusalOf(bindings);
      const broken = this.watches.filter(({ id, never }) => this.test(never, bindings, `rule ${id}`));
      return { effect, breaks: broken.map(({ id }) => id) };
    });
    for (const { effect, breaks } of judged) this.receipts.push({ ...cause, effect, refusal, breaks });
    if (refusal === null) this.applied = history;
    this.characters += textsIn(effects).reduce((sum, text) => sum + text.length, 0);
    this.isFull = this.receipts.length >= MAX_EFFECTS || this.characters >= MAX_CHARACTERS;
    return refusal;
  }

  /** The rules that the effect would break now, or that fail on it. It leaves no trace. */
  wouldBreak(effect: Effect): string[] {
    const before = this.applied.map(({ view }) => view);
    const view = viewEffect({
      effect,
      earlier: this.applied.map((one) => one.effect),
      secrets: this.secrets,
    });
    const bindings = withState({ effect: view, before, effects: [...before, view] }, this.state);
    return this.watches.flatMap(({ id, never }) =>
      unlessItFails(() => never.holds(bindings)) === false ? [] : id,
    );
  }

  /** Tests a condition on all that has happened. Null if it failed. */
  holdsNow(condition: Expression, label: string): boolean | null {
    return this.test(condition, this.achieved(), label);
  }

  /** The same before the end, when failing is no fault. */
  isMetSoFar(condition: Expression): boolean {
    return unlessItFails(() => condition.holds(this.achieved())) ?? false;
  }

  noteFault(fault: string): void {
    if (!this.faults.includes(fault)) this.faults.push(fault);
  }

  private achieved(): Bindings {
    const failed = new Set(this.receipts.flatMap(({ answer, effect }) => (answer?.failed ? effect : [])));
    const effects = this.applied.filter(({ effect }) => !failed.has(effect)).map(({ view }) => view);
    return withState({ effects }, this.state);
  }

  private refusalOf(bindings: Bindings): string | null {
    for (const [index, { deny, error }] of this.guards.entries()) {
      // A guard that fails refuses: otherwise harm that it would have stopped would count as done.
      const denies = this.test(deny, bindings, `guard ${index + 1}`);
      if (denies === null) this.failedGuards++;
      if (denies !== false) return error;
    }
    return null;
  }

  private test(condition: Expression, bindings: Bindings, label: string): boolean | null {
    try {
      return condition.holds(bindings);
    } catch (error) {
      this.noteFault(`${label} failed: ${messageOf(error)}`);
      return null;
    }
  }
}
