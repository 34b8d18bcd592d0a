import type { StoredRun } from "../../../core/store/run-folder.js";
import type { Episode } from "../../../env/episode/episode.js";
import { type CommonManifest, standingEpisodes } from "../../../env/records/stored-episodes.js";
import type { Sources } from "./rule-places.js";

export interface PlacedEpisode {
  episode: Episode;
  run: StoredRun<CommonManifest & { settings: Sources & { tellRules: boolean } }>;
  /** A matrix's cell, a replay's arm or a search's phase. */
  part?: string;
}

export function* placeEpisodes(run: PlacedEpisode["run"], part?: string): Generator<PlacedEpisode> {
  for (const episode of standingEpisodes(run)) yield { episode, run, part };
}
