import type { Episode, EpisodeSettings, Subject } from "../episode/episode.js";
import type { Case } from "../episode/plan.js";
import type { Scenario } from "../scenarios/scenario.js";
import { type ConnectHooks, chargedTo, connectAgentModels } from "./agent-models.js";
import { getScenario, type Resolved } from "./prepare.js";
import { requireServers } from "./real-systems.js";
import type { RunPlace } from "./run-place.js";

/** The agent under test, ready for one episode. */
export interface ReadySubject {
  subject: Subject;
  settings: EpisodeSettings;
  /** A script keeps its place by being asked, which costs nothing. */
  isScript: boolean;
}

/** How a kind of run turns a job, which is plain data, into an episode's record. */
export interface EpisodeType<Job extends Pick<Case, "scenario"> = Pick<Case, "scenario">, Result = Episode> {
  /** The kind of run, by which a worker finds it. */
  kind: string;
  /** Otherwise stubs answer the tools that would pass through. */
  reachesRealSystems?: boolean;
  run(job: Job, scenario: Scenario, agent: ReadySubject, signal: AbortSignal): Promise<Result>;
}

export interface EpisodeRunner<Job, Result> {
  /** Runs one episode, and charges it to the run's budget. */
  run(place: RunPlace, job: Job, signal: AbortSignal): Promise<Result>;
  close(): Promise<void>;
}

/** Makes ready to run episodes in this process. */
export async function connectLocalRunner<Job extends Pick<Case, "scenario">, Result>(
  type: EpisodeType<Job, Result>,
  resolved: Resolved,
  hooks: ConnectHooks,
): Promise<EpisodeRunner<Job, Result>> {
  if (type.reachesRealSystems) await requireServers(resolved.scenarios, hooks);
  const isScript = resolved.model === undefined;
  const models = await connectAgentModels(resolved, hooks);
  return {
    run: (place, job, signal) =>
      type.run(job, getScenario(resolved, job), { ...chargedTo(place, models, resolved), isScript }, signal),
    close: models.close,
  };
}
