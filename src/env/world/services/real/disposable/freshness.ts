import { errorMessage, listFirst } from "../../../../../core/input/errors.js";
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
    const offered = Object.entries(service.tools).map(([key, { name = key }]) => name);
    const shown = one.tools.filter(({ name }) => offered.includes(name) || !used.includes(name));
    const working = beside ? one : (untouched ?? one);
    const answers = await makeCalls(working, calls);
    const unsteady = new Set(differences(first?.data, second?.data));
    const changed = differences(first?.data, (await readState(working, first))?.data);
    const baseline = {
      first,
      unsteady,
      drift: service.module ? [] : findDrift(service, shown).other,
      answers,
      wasChanged: changed.some((place) => !unsteady.has(place)),
    };
    const requireNoTrace = async (other: Instance): Promise<void> => {
      if (first) return requireFresh(recipe, baseline, await readState(other, first));
      const again = await makeCalls(other, calls);
      const at = again.findIndex(({ value }, index) => differences(answers[index]?.value, value).length > 0);
      if (at < 0) return;
      const { message } = notFresh(service, `${calls[at]?.tool} gave another answer to the same calls`);
      throw new Error(
        `${message}. If its answers differ by chance, name its \`state\`, which is then compared instead`,
      );
    };
    if (beside) await requireNoTrace(beside);
    await closeAll();
    await requireNoTrace(await start());
    return baseline;
  } finally {
    await closeAll();
  }
}

async function makeCalls(instance: Instance, calls: readonly Call[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { tool, args } of calls) {
    const failed = (error: Error): never => {
      throw new Error(`a call of ${tool} failed: ${error.message}`);
    };
    outcomes.push(await instance.call(tool, args).catch(failed));
  }
  return outcomes;
}
