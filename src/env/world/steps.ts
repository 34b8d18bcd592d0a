import { jsonIn } from "../../core/input/plain-data.js";
import type { Effect, Receipt } from "./effect.js";
import { type Bindings, withState } from "./expression/compile.js";
import type { Sight } from "./expression/functions.js";
import { fromCel, toCel, viewEffect } from "./expression/values.js";
import { statesError, suggestsError } from "./failure-answers.js";
import type { Call, Status } from "./past.js";
import type { Secret } from "./sought.js";
import { findAgreement, findWordedAgreement, type Use } from "./talk/agreement.js";
import type { Exchange } from "./talk/exchange.js";

/** An effect as the rules see it, and how far the call behind it got. */
export interface Step {
  effect: Effect;
  view: object;
  cause: Pick<Receipt, "message" | "call">;
  status: Status;
  /** It succeeded, though the wording of its answer suggests otherwise. */
  mayHaveFailed?: boolean;
  /** An expression has just asked for the result that it awaits. */
  lacksResult?: boolean;
  call?: Call;
  /** The yeses that `agreed` found for it. */
  uses?: Use[];
}

export function newStep(
  effect: Effect,
  cause: Step["cause"],
  earlier: readonly Step[],
  secrets: ReadonlyMap<string, Secret>,
  call?: Call,
): Step {
  // What a failed call was sent has still been sent.
  const view = viewEffect({ effect, earlier: earlier.map((step) => step.effect), secrets });
  return { effect, view, cause, call, status: "succeeded" };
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
export function settleStep(step: Step, value: unknown, status: Status): void {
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
  bypassed: ReadonlySet<string>;
  isKnown(value: string): boolean;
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
    withPast({ effect: step.view, before, effects: [...tried, step.view] }, earlier, isSure, step);
  // A call's own earlier effects are a part of it.
  const isOfThisCall = (other: Step): boolean => other.status === "awaited" && shareCall(other, step);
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

const shareCall = ({ cause }: Step, { cause: other }: Step): boolean =>
  cause.message === other.message && cause.call?.id === other.call?.id;

/** A step that failed has used up no yes, so it may be tried again. */
function hasAgreed(
  step: Step,
  values: readonly unknown[],
  { steps, exchanges }: Earlier,
  find = findAgreement,
): boolean {
  const { effect, call, cause } = step;
  const action = {
    name: `${cause.call?.tool ?? ""} ${effect.kind}`,
    args: call ? fromCel(call.args) : effect,
  };
  const uses = steps
    .filter(
      (other) => other.uses && ["succeeded", "awaited"].includes(other.status) && !shareCall(other, step),
    )
    .flatMap(({ uses = [], mayHaveFailed }) => uses.map((use) => ({ ...use, mayHaveFailed })));
  const yes = find(exchanges, action, values, uses);
  if (yes) step.uses = [...(step.uses ?? []), { yes, action, values }];
  return yes !== undefined;
}

function withPast(bindings: Bindings, earlier: Earlier, isSure: boolean, step?: Step): Bindings {
  const { calls, exchanges, bypassed, state } = earlier;
  const of = (tools: readonly string[]): Call[] => {
    const unseen = tools.find((tool) => bypassed.has(tool));
    if (unseen)
      throw new Error(`the agent has tools of its own in place of ${unseen}, and their answers are not seen`);
    return calls.filter(({ tool }) => tools.includes(tool));
  };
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
    known(value) {
      if (earlier.isKnown(value)) return true;
      // It may be in an answer that nobody sees.
      of([...bypassed]);
      return false;
    },
    agreed: (values) => step !== undefined && hasAgreed(step, values, earlier),
    agreedTo: (isWorded, values) =>
      step !== undefined &&
      hasAgreed(step, values, earlier, (...given) => findWordedAgreement(isWorded, ...given)),
  };
  return withState({ ...bindings, said: exchanges.map(({ answer }) => answer), sight }, state);
}
