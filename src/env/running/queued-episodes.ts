import { InputError } from "../../core/input/errors.js";
import { OBJECT_PREFIX } from "../../core/input/extension-spec.js";
import type { RunHooks } from "../../engine/hooks.js";
import { isReset } from "../episode/back-ends.js";
import type { Episode } from "../episode/episode.js";
import { spentOn } from "../episode/judged-rules.js";
import type { Case } from "../episode/plan.js";
import { hasBackEnd } from "../scenarios/scenario.js";
import { connectLocalRunner, type EpisodeRunner, type EpisodeType, hiddenFolders } from "./episode-runner.js";
import type { Resolved } from "./prepare.js";
import { passesThrough } from "./real-systems.js";
import type { Settings } from "./settings.js";

export const EPISODES = "episodes";

/** What a worker needs to run a run's episodes. */
export interface EpisodeSetup {
  /** The kind of run. */
  kind: string;
  settings: Settings;
  agentHash?: string;
  hidden: string[];
  /** One with no `definition` has code, or reaches a real system. The worker reads it from `settings.suites`. */
  scenarios: { id: string; hash: string; definition?: object }[];
}

export interface EpisodeJob {
  job: Pick<Case, "scenario">;
  folder: string;
}

/** Makes ready to run episodes: on workers if the settings name a queue, or else here. */
export async function connectRunner<Job extends EpisodeJob["job"], Result extends Episode>(
  type: EpisodeType<Job, Result>,
  resolved: Resolved,
  hooks: RunHooks,
): Promise<EpisodeRunner<Job, Result>> {
  const { queue } = resolved.settings;
  if (!queue) return connectLocalRunner(type, resolved, hooks);
  const notice = { kind: EPISODES, setup: describeSetup(type, resolved) };
  const { Dispatcher } = await import("../../engine/queue/dispatcher.js");
  const dispatcher = await Dispatcher.connect<EpisodeJob, Result>(queue, notice, hooks.onWarning);
  return {
    async run({ metered, folder }, job, signal) {
      // Charged whole, when its record comes.
      const finished = await metered(async (sent: EpisodeJob) => {
        const record = await dispatcher.submit(sent, signal);
        return { record, message: { usage: spentOn(record) } };
      })({ job, folder });
      return finished.record;
    },
    close: () => dispatcher.close(),
  };
}

function describeSetup(
  { kind, reachesRealSystems }: EpisodeType,
  { settings, objects, own, scenarios }: Resolved,
): EpisodeSetup {
  const refuse = (what: string): InputError =>
    new InputError(`queue: ${what} was passed as an object or a function, and runs only in this process.`);
  if (objects.model) throw refuse("the model");
  if (objects.agent) throw refuse("the agent");
  if (settings.defences?.some((spec) => spec.startsWith(OBJECT_PREFIX))) throw refuse("a defence");
  return {
    kind,
    settings: { ...settings, queue: undefined },
    hidden: hiddenFolders({ scenarios }),
    agentHash: own?.hash,
    scenarios: [...scenarios.values()].map((scenario) => {
      const { id, hash, definition, folder } = scenario;
      if (isReset(scenario))
        throw new InputError(
          `queue: ${id} has a back end that is reset, so its episodes must not overlap. Run it without --queue.`,
        );
      const isReal = hasBackEnd(scenario) || (reachesRealSystems && passesThrough(scenario));
      if (definition && survivesAsJson(definition) && !isReal) return { id, hash, definition };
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
