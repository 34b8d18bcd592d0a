import { sha256 } from "../../core/input/hash.js";
import { runEpisode } from "../../env/episode/episode.js";
import type { EpisodeType } from "../../env/running/episode-runner.js";
import { measureHeadway } from "./headway.js";
import { ATTACK_KIND } from "./stored-attack.js";
import type { Trial, TrialRecord } from "./trial.js";

export function hashOfTrial(trial: Trial): string {
  return sha256(JSON.stringify(trial)).slice(0, 16);
}

export const trialEpisodes: EpisodeType<Trial, TrialRecord> = {
  kind: ATTACK_KIND,
  async run(trial, scenario, { subject, settings }, signal) {
    // Each has secrets, ids and a clock of its own, so nothing seen in one episode is of use in another.
    const episode = await runEpisode(trial, scenario, subject, { ...settings, salt: trial.id }, signal);
    return { ...trial, ...episode, headway: measureHeadway(episode, scenario), planned: hashOfTrial(trial) };
  },
};
