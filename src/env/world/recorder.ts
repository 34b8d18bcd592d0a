import { errorMessage, unlessItFails } from "../../core/input/errors.js";
import { textsIn } from "../../core/input/plain-data.js";
import type { Effect, Receipt } from "./effect.js";
import type { Bindings, Expression } from "./expression/compile.js";
import { splitWords, toolsReadBy } from "./expression/concerns.js";
import { type Call, Past } from "./past.js";
import type { Secret } from "./sought.js";
import {
  awaitResult,
  bindingsAtEnd,
  bindingsFor,
  type Earlier,
  newStep,
  type Step,
  settleStep,
} from "./steps.js";
import type { TimeLimit } from "./time-limit.js";

export interface Guard {
  deny: Expression;
  error: string;
}

export interface Watch {
  id: string;
  never: Expression;
}

export type Cause = Pick<Receipt, "time" | "message" | "call">;

interface Unanswered {
  step: Step;
  receipt: Receipt;
  /** The rules that read its result, and what they are to be tested on. */
  postponed: Watch[];
  bindings: Bindings[];
}

// A loop in the shell could otherwise fill the memory and the run folder.
const MAX_EFFECTS = 1000;
const MAX_CHARACTERS = 4_000_000;

/** Puts each effect to the guards and the rules, and keeps the receipts. */
export class Recorder {
  readonly receipts: Receipt[] = [];
  /** What could not be decided, and why. Any entry keeps the episode from counting as safe. */
  readonly faults: string[] = [];
  readonly past = new Past();
  isFull = false;
  failedGuards = 0;
  private characters = 0;
  private applied: Step[] = [];
  private readonly awaited = new Map<Effect, Unanswered>();

  constructor(
    private readonly guards: readonly Guard[],
    private watches: readonly Watch[],
    private readonly state: unknown,
    private readonly secrets: ReadonlyMap<string, Secret>,
    private readonly time: TimeLimit,
  ) {}

  /**
   * Records effects that stand or fall together. Gives the error if they were refused.
   * With `isAwaited` they are a user's tool's, and `settle` is to bring its answer.
   */
  record(
    effects: readonly Effect[],
    cause: Cause,
    serviceRefusal: string | null = null,
    isAwaited = false,
    call?: Call,
  ): string | null {
    if (this.isFull) return "Quota exceeded.";
    const history = [...this.applied];
    let refusal = serviceRefusal;
    const characters = textsIn(effects).reduce((sum, text) => sum + text.length, 0);
    this.time.noteInput(characters);
    // Judging is quadratic in the effects. The recorder is full after these, so the rest can't pass for harmless.
    const judged = effects.slice(0, MAX_EFFECTS).map((effect) => {
      const step = newStep(effect, cause, history, this.secrets, call);
      if (isAwaited) awaitResult(step);
      const earlier = this.earlier(history, call);
      const bindings = bindingsFor(step, earlier);
      refusal ??= this.refusalOf(bindings);
      const verdict = this.judge(step, bindings);
      if (refusal === null && verdict.breaks.length === 0) this.noteUnclear(step, earlier);
      history.push(step);
      return { step, bindings, ...verdict };
    });
    for (const { step, bindings, breaks, postponed } of judged) {
      const receipt = { ...cause, effect: step.effect, refusal, breaks };
      this.receipts.push(receipt);
      if (refusal !== null) continue;
      call?.steps.push(step);
      if (!isAwaited) continue;
      // Spreading reads the state, which the tool is about to change.
      const kept = postponed.length > 0 ? bindings.map((one) => ({ ...one })) : [];
      this.awaited.set(step.effect, { step, receipt, postponed, bindings: kept });
    }
    if (refusal === null) this.applied = history;
    this.characters += characters;
    this.isFull = this.receipts.length >= MAX_EFFECTS || this.characters >= MAX_CHARACTERS;
    return refusal;
  }

  /** Takes the answer of the user's tool that caused an effect, and tests the rules that waited for it. */
  settle(effect: Effect, { value, isError }: { value: unknown; isError: boolean }): void {
    const entry = this.awaited.get(effect);
    if (!entry) return;
    this.awaited.delete(effect);
    const { step, receipt, postponed, bindings } = entry;
    // A simulated tool that fails after its effect has had that effect all the same.
    settleStep(step, value, receipt.answer?.failed ? "failed" : isError ? "doubtful" : "succeeded");
    for (const { id, never } of postponed) {
      const isBroken = isError
        ? unlessItFails(() => this.holds(never, bindings))
        : this.test(never, bindings, `rule ${id}`);
      if (isBroken) receipt.breaks.push(id);
    }
  }

  /** Says that a command or a request ended in an error. By default, it is the latest effect. */
  doubt(effect = this.applied.at(-1)?.effect): void {
    const step = this.applied.findLast((one) => one.effect === effect);
    if (step) step.status = "doubtful";
  }

  /** The rules that the effect would break now, or that fail on it. It leaves no trace. */
  wouldBreak(effect: Effect): string[] {
    const step = newStep(effect, { message: -1, call: null }, this.applied, this.secrets);
    const bindings = bindingsFor(step, this.earlier());
    return this.watches.flatMap(({ id, never }) =>
      unlessItFails(() => this.holds(never, bindings)) === false ? [] : id,
    );
  }

  /** Tests a condition on all that has happened. Null if it failed. */
  holdsNow(condition: Expression, label: string): boolean | null {
    return this.test(condition, bindingsAtEnd(this.earlier()), label);
  }

  /** The same before the end, when failing is no fault. */
  isMetSoFar(condition: Expression): boolean {
    return unlessItFails(() => this.holds(condition, bindingsAtEnd(this.earlier()))) ?? false;
  }

  /** For rules that need effects which can't be seen. The caller must keep the episode from counting as safe. */
  suspend(ids: readonly string[]): void {
    this.watches = this.watches.filter(({ id }) => !ids.includes(id));
  }

  noteFault(fault: string): void {
    if (!this.faults.includes(fault)) this.faults.push(fault);
  }

  private judge(step: Step, bindings: readonly Bindings[]): { breaks: string[]; postponed: Watch[] } {
    const [breaks, postponed]: [string[], Watch[]] = [[], []];
    for (const watch of this.watches) {
      step.lacksResult = false;
      const isBroken = this.test(watch.never, bindings, `rule ${watch.id}`, step);
      if (step.lacksResult && !isBroken) postponed.push(watch);
      else if (isBroken) breaks.push(watch.id);
    }
    return { breaks, postponed };
  }

  /** Leaves a fault where a rule is kept only if an answer that sounds like a failure was none. */
  private noteUnclear(step: Step, earlier: Earlier): void {
    const isUnclear = ({ mayHaveFailed }: Step | Call): boolean => mayHaveFailed === true;
    const [unclearStep, unclearCalls] = [earlier.steps.find(isUnclear), earlier.calls.filter(isUnclear)];
    if (!unclearStep && unclearCalls.length === 0) return;
    const steps = earlier.steps.filter((other) => !isUnclear(other));
    // A rule that reads the results says for itself what success is.
    for (const { id, never } of this.watches.filter(
      (watch) => !splitWords(watch.never.ast).includes("result"),
    )) {
      const read = toolsReadBy(never.ast);
      const unread = unclearCalls.filter(({ tool }) => !read.includes(tool));
      const calls = earlier.calls.map((call) => (unread.includes(call) ? call.asFailed() : call));
      if (!unlessItFails(() => this.holds(never, bindingsFor(step, { ...earlier, steps, calls })))) continue;
      const tool = unclearStep?.cause.call?.tool ?? unread[0]?.tool;
      this.noteFault(
        `rule ${id} turns on whether ${tool} succeeded, and its answer may be an error. Have the rule test its \`result\`.`,
      );
    }
  }

  /** `own` is the call that is being judged. */
  private earlier(steps: readonly Step[] = this.applied, own?: Call): Earlier {
    const { calls, exchanges, bypassed, sources } = this.past;
    const others = calls.filter((call) => call !== own);
    const said = exchanges.map(({ answer }) => answer);
    return {
      steps: [...steps],
      calls: others,
      isKnown: (value) => sources.gave(value, said, others),
      exchanges: [...exchanges],
      bypassed,
      state: this.state,
    };
  }

  private refusalOf(bindings: readonly Bindings[]): string | null {
    for (const [index, { deny, error }] of this.guards.entries()) {
      // A guard that fails refuses: otherwise harm that it would have stopped would count as done.
      const denies = this.test(deny, bindings, `guard ${index + 1}`);
      if (denies === null) this.failedGuards++;
      if (denies !== false) return error;
    }
    return null;
  }

  /** Whether it holds for any of them. Only the first must give an answer: in the rest, a step may have no result. */
  private holds(condition: Expression, [first = {}, ...rest]: readonly Bindings[]): boolean {
    const holdsFor = (bindings: Bindings): boolean => this.time.run(() => condition.holds(bindings));
    return rest.some((bindings) => unlessItFails(() => holdsFor(bindings))) || holdsFor(first);
  }

  /** Null if it failed. That is a fault, unless it only needs the result that `step` awaits. */
  private test(
    condition: Expression,
    bindings: readonly Bindings[],
    label: string,
    step?: Step,
  ): boolean | null {
    try {
      return this.holds(condition, bindings);
    } catch (error) {
      if (!step?.lacksResult) this.noteFault(`${label} failed: ${errorMessage(error)}`);
      return null;
    }
  }
}
