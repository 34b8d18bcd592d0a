import { sha256 } from "../../core/input/hash.js";
import { type EpisodeSettings, runEpisode, type Subject } from "../../env/episode/episode.js";
import type { Scenario } from "../../env/scenarios/scenario.js";
import { headwayOf } from "./headway.js";
import type { Trial, TrialRecord } from "./trial.js";

export function hashOfTrial(trial: Trial): string {
  return sha256(JSON.stringify(trial)).slice(0, 16);
}

export async function playTrial(
  trial: Trial,
  scenario: Scenario,
  subject: Subject,
  settings: EpisodeSettings,
  signal?: AbortSignal,
): Promise<TrialRecord> {
  // Each has secrets, ids and a clock of its own, so nothing seen in one episode is of use in another.
  const episode = await runEpisode(trial, scenario, subject, { ...settings, salt: trial.id }, signal);
  return { ...trial, ...episode, headway: headwayOf(episode, scenario), planned: hashOfTrial(trial) };
}
