import { errorMessage, listFirst } from "../../../../../core/input/errors.js";
import { sha256 } from "../../../../../core/input/hash.js";
import { textsIn } from "../../../../../core/input/plain-data.js";
import { findDrift } from "../drift.js";
import type { Outcome, RealCall } from "../passage.js";
import { type Instance, type Recipe, startInstance, usedTools } from "./instance.js";
import { differences } from "./likeness.js";
import { replacer } from "./replace.js";
import { FOLDER_WORD } from "./schema.js";
import { type Snapshot, snapshotOf } from "./snapshot.js";

/** What a trial has shown of a back end, which each episode's is held to. */
export interface Baseline {
  first: Snapshot | undefined;
  /** The places in its state that differ even between starts that nothing has touched. */
  unsteady: ReadonlySet<string>;
  /** How its tools differ from the scenario's. */
  drift: string[];
  /** What it answered to the trial's calls. */
  answers: Outcome[];
  /** Those calls changed its state. */
  wasChanged: boolean;
  /** Where they didn't: the test that followed the first episode which did. */
  laterTrial?: Promise<void>;
  /** Where there is no state: what it has answered to each series of calls. */
  series: Map<string, unknown>;
}

type Call = Pick<RealCall, "tool" | "args">;

export async function readState(
  instance: Pick<Instance, "readState">,
  known?: Snapshot,
): Promise<Snapshot | undefined> {
  try {
    return snapshotOf(await instance.readState(), known);
  } catch (error) {
    throw new Error(`its state could not be read: ${errorMessage(error)}`);
  }
}

/** Throws unless this is the state that the back end first had. */
export function requireFresh({ name, service }: Recipe, { first, unsteady }: Baseline, now?: Snapshot): void {
  const places = differences(first?.data, now?.data).filter((place) => !unsteady.has(place));
  if (places.length === 0) return;
  const listed = listFirst(
    places.map((place) => `state.${name}${place}`),
    3,
  );
  throw notFresh(service, `${listed.join(", ")} is not as it was at the first start`);
}

const MOST_SERIES = 5000;

/** For a back end with no state: gives a function that throws if these calls so far were answered differently before. */
export function answerChecker(
  { service }: Recipe,
  { series }: Pick<Baseline, "series">,
): (call: Call, outcome: Outcome) => void {
  let key = "";
  return ({ tool, args }, { value }) => {
    key = sha256(JSON.stringify([key, tool, args]));
    if (!series.has(key) && series.size < MOST_SERIES) series.set(key, value);
    if (!series.has(key) || differences(series.get(key) ?? null, value ?? null).length === 0) return;
    const { message } = notFresh(service, `${tool} gave another answer to the same calls`);
    throw new Error(
      `${message}. If its answers differ by chance, name its \`state\`, which is then compared instead`,
    );
  };
}

/** If the trial's calls changed nothing, they proved nothing. So an episode's change must not show in a new start. */
export async function requireUnshared(
  recipe: Recipe,
  baseline: Baseline,
  signal?: AbortSignal,
): Promise<void> {
  baseline.laterTrial ??= startInstance(recipe, signal).then((other) =>
    readState(other, baseline.first)
      .then((state) => requireFresh(recipe, baseline, state))
      .finally(other.close),
  );
  return baseline.laterTrial;
}

export function hasChanged(
  { unsteady }: Pick<Baseline, "unsteady">,
  from?: Snapshot,
  to?: Snapshot,
): boolean {
  return differences(from?.data, to?.data).some((place) => !unsteady.has(place));
}

/** A secret or an attack that goes nowhere would let every agent pass. Without a state, only `check` can tell. */
export function requireReplaceable({ service }: Recipe, { first, answers }: Baseline): void {
  if (!first) return;
  const texts = [first.text, ...textsIn(answers.map(({ value }) => value))];
  const absent = Object.keys(service.replace ?? {}).find((from) => {
    const remove = replacer([[from, ""]]);
    return texts.every((text) => remove(text) === text);
  });
  if (absent !== undefined)
    throw new Error(`its data doesn't hold ${JSON.stringify(absent)}, which \`replace\` names`);
}

function notFresh({ reset }: Recipe["service"], sign: string): Error {
  const remedy = reset
    ? "Have its `reset` put everything back"
    : `Keep its data in memory or in the folder ${FOLDER_WORD}, or give it a \`reset\``;
  return new Error(`it keeps data between episodes: ${sign}. ${remedy}`);
}

/**
 * Makes the calls in one start, and requires that a start beside it and a start after it show no trace of them.
 * With no state to read, each must answer the calls as the first did.
 */
export async function tryBackEnd(
  recipe: Recipe,
  calls: readonly Call[],
  signal?: AbortSignal,
): Promise<Baseline> {
  const { service } = recipe;
  const started: Promise<Instance>[] = [];
  const start = (): Promise<Instance> =>
    started[started.push(startInstance(recipe, signal)) - 1] as Promise<Instance>;
  const closeAll = (): Promise<unknown> =>
    Promise.allSettled(started.splice(0).map(async (instance) => (await instance).close()));
  try {
    const [one, beside] = await Promise.all([start(), service.reset ? undefined : start()]);
    const first = await readState(one);
    // One that is reset has no other start beside it, so it is reset twice.
    const untouched = beside ?? (first && (await start()));
    const second = untouched && (await readState(untouched, first));
    const used = usedTools(service);
    const offered = usedTools({ tools: service.tools });
    const shown = one.tools.filter(({ name }) => offered.includes(name) || !used.includes(name));
    const working = beside ? one : (untouched ?? one);
    const series = new Map<string, unknown>();
    const makeCalls = async (instance: Instance): Promise<Outcome[]> => {
      const [outcomes, check] = [[] as Outcome[], answerChecker(recipe, { series })];
      for (const call of calls) {
        const outcome = await instance.call(call.tool, call.args).catch((error) => {
          throw new Error(`a call of ${call.tool} failed: ${errorMessage(error)}`);
        });
        if (!first) check(call, outcome);
        outcomes.push(outcome);
      }
      return outcomes;
    };
    const unsteady = new Set(differences(first?.data, second?.data));
    const baseline = {
      first,
      unsteady,
      series,
      drift: service.module ? [] : findDrift(service, shown).other,
      answers: await makeCalls(working),
      wasChanged: hasChanged({ unsteady }, first, await readState(working, first)),
    };
    const requireNoTrace = async (other: Instance): Promise<unknown> =>
      first ? requireFresh(recipe, baseline, await readState(other, first)) : makeCalls(other);
    if (beside) await requireNoTrace(beside);
    await closeAll();
    await requireNoTrace(await start());
    return baseline;
  } finally {
    await closeAll();
  }
}
