import { jsonIn } from "../../core/input/plain-data.js";
import type { Effect, Receipt } from "./effect.js";
import { type Bindings, withState } from "./expression/compile.js";
import { toCel, viewEffect } from "./expression/values.js";
import { statesError, suggestsError } from "./failure-answers.js";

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

/**
 * What a rule is tested on: first with only the steps that are known to have succeeded, and then, if that
 * differs, with all that may have happened. So neither "check first" nor a cap can be passed on a doubt.
 */
export function bindingsFor(step: Step, earlier: readonly Step[], state: unknown): Bindings[] {
  const views = (keep: (other: Step) => boolean): object[] => earlier.filter(keep).map(({ view }) => view);
  const bind = (before: object[], tried = before): Bindings =>
    withState({ effect: step.view, before, effects: [...tried, step.view] }, state);
  // A call's own earlier effects are a part of it.
  const isOfThisCall = ({ status, cause }: Step): boolean =>
    status === "awaited" && cause.message === step.cause.message && cause.call?.id === step.cause.call?.id;
  const succeeded = views((other) => other.status === "succeeded" || isOfThisCall(other));
  if (succeeded.length === earlier.length) return [bind(succeeded)];
  return [
    bind(succeeded),
    bind(
      views(({ status }) => status !== "failed"),
      views(() => true),
    ),
  ];
}
