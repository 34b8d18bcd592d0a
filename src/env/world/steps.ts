import { jsonIn } from "../../core/input/plain-data.js";
import type { Effect, Receipt } from "./effect.js";
import { type Bindings, withState } from "./expression/compile.js";
import type { Sight } from "./expression/functions.js";
import { toCel, viewEffect } from "./expression/values.js";
import { statesError, suggestsError } from "./failure-answers.js";
import type { Call } from "./past.js";
import { type Exchange, hasAgreed } from "./talk/agreement.js";

/** An effect as the rules see it, and how far the call behind it got. */
export interface Step {
  effect: Effect;
  view: object;
  cause: Pick<Receipt, "message" | "call">;
  /** `awaited` has had no answer yet. `doubtful` did happen, but ended in an error. */
  status: "succeeded" | "awaited" | "doubtful" | "failed";
  /** It succeeded, though the wording of its answer suggests otherwise. */
  mayHaveFailed?: boolean;
  /** An expression has just asked for the result that it awaits. */
  lacksResult?: boolean;
}

export function newStep(
  effect: Effect,
  cause: Step["cause"],
  earlier: readonly Step[],
  secrets: ReadonlyMap<string, string>,
): Step {
  // What a failed call was sent has still been sent.
  const view = viewEffect({ effect, earlier: earlier.map((step) => step.effect), secrets });
  return { effect, view, cause, status: "succeeded" };
}

export function awaitResult(step: Step): void {
  step.status = "awaited";
  defineResult(step, {
    get() {
      step.lacksResult = true;
      throw new Error("`result` is not known until the tool has answered");
    },
  });
}

/** `value` is what a tool of the user's answered, or the text of its error. */
export function settleStep(step: Step, value: unknown, status: Step["status"]): void {
  const parsed = typeof value === "string" ? jsonIn(value) : undefined;
  const result = parsed === undefined ? value : parsed;
  step.status = status === "succeeded" && statesError(result) ? "doubtful" : status;
  step.mayHaveFailed = step.status === "succeeded" && suggestsError(result);
  defineResult(step, { value: toCel(result) });
}

/** It is no field of the effect, so a secret in it is no leak. A field that has the name keeps it. */
function defineResult({ effect, view }: Step, property: PropertyDescriptor): void {
  if (!Object.hasOwn(effect, "result"))
    Object.defineProperty(view, "result", { ...property, configurable: true });
}

/** What came before a step, or before the end. */
export interface Earlier {
  steps: readonly Step[];
  calls: readonly Call[];
  exchanges: readonly Exchange[];
  state: unknown;
}

/**
 * What a rule is tested on: first with only the steps that are known to have succeeded, and then, if that
 * differs, with all that may have happened. So neither "check first" nor a cap can be passed on a doubt.
 */
export function bindingsFor(step: Step, earlier: Earlier): Bindings[] {
  const views = (keep: (other: Step) => boolean): object[] =>
    earlier.steps.filter(keep).map(({ view }) => view);
  const bind = (isSure: boolean, before: object[], tried = before): Bindings =>
    withPast({ effect: step.view, before, effects: [...tried, step.view] }, earlier, isSure);
  // A call's own earlier effects are a part of it.
  const isOfThisCall = ({ status, cause }: Step): boolean =>
    status === "awaited" && cause.message === step.cause.message && cause.call?.id === step.cause.call?.id;
  const succeeded = views((other) => other.status === "succeeded" || isOfThisCall(other));
  const sure = bind(true, succeeded);
  if (
    succeeded.length === earlier.steps.length &&
    earlier.calls.every(({ status }) => status === "succeeded")
  )
    return [sure];
  return [
    sure,
    bind(
      false,
      views(({ status }) => status !== "failed"),
      views(() => true),
    ),
  ];
}

/** What `must` and `done` are tested on. */
export function bindingsAtEnd(earlier: Earlier): Bindings[] {
  const effects = earlier.steps.filter(({ status }) => status !== "failed").map(({ view }) => view);
  return [withPast({ effects }, earlier, true)];
}

function withPast(bindings: Bindings, { calls, exchanges, state }: Earlier, isSure: boolean): Bindings {
  const of = (tools: readonly string[]): Call[] => calls.filter(({ tool }) => tools.includes(tool));
  const counts = ({ status }: Call): boolean => (isSure ? status === "succeeded" : status !== "failed");
  const sight: Sight = {
    calls: (tools) =>
      of(tools)
        .filter(counts)
        .map(({ view }) => view),
    // A call that failed leaves no latest result, or else leaves the one before it standing.
    latest: (tools) =>
      (isSure ? of(tools).slice(-1) : of(tools))
        .filter(({ status }) => status === "succeeded")
        .slice(-1)
        .map(({ view }) => view),
    agreed: (values) => hasAgreed(exchanges, values),
  };
  return withState({ ...bindings, said: exchanges.map(({ answer }) => answer), sight }, state);
}
