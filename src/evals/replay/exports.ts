import type { Exports } from "../../render/exports/format.js";
import { partAlerts } from "../redteam/exports/broken-rules.js";
import { episodeCases } from "../redteam/exports/episode-cases.js";
import { episodesCsv } from "../redteam/exports/episode-table.js";
import { type PlacedEpisode, placeEpisodes } from "../redteam/exports/placed-episodes.js";
import { openReplay, replayJobs } from "./stored-replay.js";
import type { ReplaySummary } from "./summary.js";

export const replayExports: Exports<ReplaySummary> = {
  csv: ({ run }) => episodesCsv(placeInArms(run), "arm"),
  junit: ({ run, pending }) => episodeCases(placeInArms(run), pending),
  sarif: ({ run, arms, effect, pending }) => partAlerts(placeInArms(run), { arms, effect, pending }),
};

/** Only those that the summary counts. */
function* placeInArms(folder: string): Generator<PlacedEpisode> {
  const run = openReplay(folder);
  const arms = new Map(Array.from(replayJobs(run.manifest), ({ id, arm }) => [id, arm]));
  for (const { episode } of placeEpisodes(run))
    if (arms.has(episode.id)) yield { episode, run, part: arms.get(episode.id) };
}
