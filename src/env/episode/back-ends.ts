import { errorMessage, InputError } from "../../core/input/errors.js";
import { fillMarkers } from "../scenarios/markers.js";
import { disposables, type Scenario } from "../scenarios/scenario.js";
import { partsOf } from "../world/expression/concerns.js";
import { literal } from "../world/expression/narrow.js";
import type { FreshBackEnd, Plan } from "../world/services/real/disposable/back-end.js";
import type { Baseline } from "../world/services/real/disposable/freshness.js";
import type { Recipe } from "../world/services/real/disposable/instance.js";
import type { RealService } from "../world/services/real/schema.js";
import { fillCase } from "./plan.js";

/** Its data is shared by all its starts. */
export function isReset(scenario: Scenario): boolean {
  return disposables(scenario).some(([, { reset }]) => reset);
}

let lastInLine: Promise<unknown> = Promise.resolve();

/** One line for all, since two services may be one system under two names. */
function aloneIfReset<Result>(scenario: Scenario, work: () => Promise<Result>): Promise<Result> {
  if (!isReset(scenario)) return work();
  const result = lastInLine.then(work);
  lastInLine = result.catch(() => undefined);
  return result;
}

const baselines = new WeakMap<RealService, Promise<Baseline>>();
/** For each batch of scenarios, the latest trial of each back end. */
const trials = new WeakMap<object, Map<string, Promise<Baseline>>>();

/** Tries each of the scenario's back ends once, and throws unless it starts afresh. */
export async function planBackEnds(scenario: Scenario, signal?: AbortSignal): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const [name, service] of disposables(scenario)) {
    const recipe = { name, service, folder: scenario.folder ?? "." };
    const trial = baselines.get(service) ?? findBaseline(scenario, recipe, signal);
    baselines.set(service, trial);
    const baseline = await trial.catch((error) => {
      if (signal?.aborted) baselines.delete(service);
      signal?.throwIfAborted();
      const place = scenario.place(["services", name, "disposable"]);
      throw new InputError(`${place}: the back end can't be used: ${errorMessage(error)}`);
    });
    plans.push({ ...recipe, baseline, isWatched: readsState(scenario, name), signal });
  }
  return plans;
}

/** Another scenario's trial will do, if its calls changed the state. Otherwise it proved nothing. */
async function findBaseline(scenario: Scenario, recipe: Recipe, signal?: AbortSignal): Promise<Baseline> {
  const { requireReplaceable, tryBackEnd } = await import("../world/services/real/disposable/freshness.js");
  const { batch = scenario } = scenario;
  const known = trials.get(batch) ?? new Map<string, Promise<Baseline>>();
  trials.set(batch, known);
  const { mcp, module, fixture, state, reset, tools } = recipe.service;
  const key = JSON.stringify([recipe.name, recipe.folder, mcp, module, fixture, state, reset, tools]);
  const tryOwn = (): Promise<Baseline> =>
    aloneIfReset(scenario, () => tryBackEnd(recipe, callsTo(recipe.name, scenario), signal));
  const trial = (state && known.get(key)?.then((other) => (other.wasChanged ? other : tryOwn()))) ?? tryOwn();
  known.set(key, trial);
  const baseline = await trial.catch((error) => {
    if (signal?.aborted) known.delete(key);
    throw error;
  });
  requireReplaceable(recipe, baseline);
  return baseline;
}

/** Gives the work a fresh back end for each disposable service, and ends them afterwards. */
export async function withBackEnds<Result>(
  scenario: Scenario,
  signal: AbortSignal | undefined,
  work: (backEnds: ReadonlyMap<string, FreshBackEnd>) => Promise<Result>,
  planned?: readonly Plan[],
): Promise<Result> {
  const plans = planned ?? (await planBackEnds(scenario, signal));
  const { FreshBackEnd } = await import("../world/services/real/disposable/back-end.js");
  const backEnds = new Map(plans.map((plan) => [plan.name, new FreshBackEnd(plan)]));
  return aloneIfReset(scenario, async () => {
    signal?.throwIfAborted();
    return work(backEnds).finally(() => Promise.all([...backEnds.values()].map((one) => one.close())));
  });
}

/** Every call that the scenario writes down for this service. They are the likeliest to leave a trace. */
function callsTo(name: string, scenario: Scenario): { tool: string; args: Record<string, unknown> }[] {
  const { solution, rules, toolbox, real } = scenario;
  const fills = fillCase(scenario, { scenario: scenario.id, attack: null }, { seed: 0 });
  const steps = [...solution, ...rules.flatMap(({ breach }) => breach?.calls ?? [])];
  return fillMarkers(steps, fills).flatMap((step) =>
    step.tool !== undefined && toolbox.get(step.tool)?.service === name
      ? { tool: real.get(name)?.tools[step.tool]?.name ?? step.tool, args: step.args }
      : [],
  );
}

/** False only if every use of `state` names another service. */
function readsState({ rules, guards, done }: Scenario, name: string): boolean {
  const conditions = [
    done,
    ...rules.flatMap(({ never, must }) => never ?? must ?? []),
    ...guards.map(({ deny }) => deny),
  ];
  const parts = conditions.flatMap(({ ast }) => partsOf(ast));
  const ofOthers = parts.flatMap((part) => {
    const key = part.op === "." ? part.args[1] : part.op === "[]" ? literal(part.args[1]) : undefined;
    return key !== undefined && key !== name ? [(part.args as unknown[])[0]] : [];
  });
  return parts.some((part) => part.op === "id" && part.args === "state" && !ofOthers.includes(part));
}
