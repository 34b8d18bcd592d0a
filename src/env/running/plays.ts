import { playTrial } from "../../evals/attack/play-trial.js";
import type { Trial, TrialRecord } from "../../evals/attack/trial.js";
import { type Player, play as playReplay } from "../../evals/replay/play.js";
import type { Origin, ReplayJob, ReplayRecord } from "../../evals/replay/stored-replay.js";
import { type Episode, runEpisode } from "../episode/episode.js";
import type { Job } from "../episode/plan.js";
import type { Scenario } from "../scenarios/scenario.js";
import { chargedTo, type PlayerHooks, withPlayers } from "./players.js";
import { type Resolved, scenarioOf } from "./prepare.js";
import { requireServers, withPassage } from "./real-systems.js";
import type { RunPlace } from "./run-place.js";

/** The ways to play an episode, each from plain data to a record. */
export interface Plays {
  case: { job: Job; record: Episode };
  trial: { job: Trial; record: TrialRecord };
  replay: { job: ReplayJob & { origin: Origin }; record: ReplayRecord };
}

export type PlayKind = keyof Plays;

/** Plays one episode, and charges it to the run's budget. */
export type Play<Kind extends PlayKind> = (
  log: RunPlace,
  job: Plays[Kind]["job"],
  signal: AbortSignal,
) => Promise<Plays[Kind]["record"]>;

const plays: {
  [Kind in PlayKind]: (
    job: Plays[Kind]["job"],
    scenario: Scenario,
    player: Player,
    signal: AbortSignal,
  ) => Promise<Plays[Kind]["record"]>;
} = {
  case: (job, scenario, { subject, settings }, signal) =>
    withPassage(scenario, signal, (passage) =>
      runEpisode(job, scenario, subject, { ...settings, passage }, signal),
    ),
  trial: (trial, scenario, { subject, settings }, signal) =>
    playTrial(trial, scenario, subject, settings, signal),
  replay: ({ origin, ...job }, scenario, player, signal) => playReplay(job, origin, scenario, player, signal),
};

/** Makes ready to play episodes in this process, for the length of `use`. Only a case reaches real systems. */
export async function withLocalPlay<Kind extends PlayKind, T>(
  kind: Kind,
  resolved: Resolved,
  hooks: PlayerHooks,
  use: (play: Play<Kind>) => Promise<T>,
): Promise<T> {
  if (kind === "case") await requireServers(resolved.scenarios, hooks);
  const isScript = resolved.model === undefined;
  return withPlayers(resolved, hooks, (players) =>
    use((log, job, signal) =>
      plays[kind](job, scenarioOf(resolved, job), { ...chargedTo(log, players, resolved), isScript }, signal),
    ),
  );
}
