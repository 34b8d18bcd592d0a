import { basename } from "node:path";
import type { Episode } from "../../env/episode/episode.js";
import { standingEpisodes } from "../../env/records/stored-episodes.js";
import { openMatrix } from "../../evals/matrix/stored-matrix.js";
import { openRedteam, type StoredRedteam } from "../../evals/redteam/stored-redteam.js";
import { openReplay, replayJobs, type StoredReplay } from "../../evals/replay/stored-replay.js";

export type EpisodeKind = "redteam" | "matrix" | "replay";

export interface PlacedEpisode {
  episode: Episode;
  run: StoredRedteam | StoredReplay;
  /** A matrix's cell, a replay's arm or a search's phase. */
  part?: string;
}

/** Streams the episodes that the run's summary counts. */
export function* episodesIn(kind: EpisodeKind, folder: string): Generator<PlacedEpisode> {
  if (kind === "replay") {
    const run = openReplay(folder);
    const arms = new Map(Array.from(replayJobs(run.manifest), ({ id, arm }) => [id, arm]));
    for (const episode of standingEpisodes(run))
      if (arms.has(episode.id)) yield { episode, run, part: arms.get(episode.id) };
    return;
  }
  for (const run of kind === "matrix" ? openMatrix(folder).cells : [openRedteam(folder)]) {
    const part = kind === "matrix" ? basename(run.folder) : undefined;
    for (const episode of standingEpisodes(run)) yield { episode, run, part };
  }
}
