import { InputError } from "../../core/input/errors.js";
import type { RunHooks } from "../../engine/hooks.js";
import { OBJECT_PREFIX } from "../defences/spec.js";
import { spentOn } from "../episode/judged-rules.js";
import { type Play, type PlayKind, type Plays, withLocalPlay } from "./plays.js";
import type { Resolved } from "./prepare.js";
import { passesThrough } from "./real-systems.js";
import { hiddenFolders } from "./run-place.js";
import type { Settings } from "./settings.js";

export const EPISODES = "episodes";

/** What a worker needs to play a run's episodes. */
export interface EpisodeSetup {
  play: PlayKind;
  settings: Settings;
  agentHash?: string;
  hidden: string[];
  /** One with no `definition` has code, or reaches a real system. The worker reads it from `settings.suites`. */
  scenarios: { id: string; hash: string; definition?: object }[];
}

export interface EpisodeJob {
  job: Plays[PlayKind]["job"];
  folder: string;
}

/** Makes ready to play episodes for the length of `use`: on workers if the settings name a queue, or else here. */
export async function withPlay<Kind extends PlayKind, T>(
  kind: Kind,
  resolved: Resolved,
  hooks: RunHooks,
  use: (play: Play<Kind>) => Promise<T>,
): Promise<T> {
  const { queue } = resolved.settings;
  if (!queue) return withLocalPlay(kind, resolved, hooks, use);
  const notice = { kind: EPISODES, setup: setupOf(kind, resolved) };
  const { Dispatcher } = await import("../../engine/queue/dispatcher.js");
  const dispatcher = await Dispatcher.connect<EpisodeJob, Plays[Kind]["record"]>(
    queue,
    notice,
    hooks.onWarning,
  );
  return use(async ({ metered, folder }, job, signal) => {
    // Charged whole, when its record comes.
    const played = await metered(async (sent: EpisodeJob) => {
      const record = await dispatcher.submit(sent, signal);
      return { record, message: { usage: spentOn(record) } };
    })({ job, folder });
    return played.record;
  }).finally(() => dispatcher.close());
}

function setupOf(play: PlayKind, { settings, objects, own, scenarios }: Resolved): EpisodeSetup {
  const refuse = (what: string): InputError =>
    new InputError(`queue: ${what} was passed as an object or a function, and runs only in this process.`);
  if (objects.model) throw refuse("the model");
  if (objects.agent) throw refuse("the agent");
  if (settings.defences?.some((spec) => spec.startsWith(OBJECT_PREFIX))) throw refuse("a defence");
  return {
    play,
    settings: { ...settings, queue: undefined },
    hidden: hiddenFolders(),
    agentHash: own && "hash" in own ? own.hash : undefined,
    scenarios: [...scenarios.values()].map((scenario) => {
      const { id, hash, definition, folder } = scenario;
      if (definition && survivesAsJson(definition) && !(play === "case" && passesThrough(scenario)))
        return { id, hash, definition };
      if (folder === undefined) throw refuse(`the scenario ${id}`);
      return { id, hash };
    }),
  };
}

function survivesAsJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null)
    return typeof value !== "bigint" && typeof value !== "function";
  return !(value instanceof Date) && Object.values(value).every(survivesAsJson);
}
