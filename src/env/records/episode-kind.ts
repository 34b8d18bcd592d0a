import type { StoredRun } from "../../core/store/run-folder.js";
import type { EpisodeType } from "../running/episode-runner.js";
import { type MarkedEpisode, markEpisode } from "./marked-episode.js";
import { type CommonManifest, findEpisode, findRules } from "./stored-episodes.js";

/** What a kind of run has besides, if its jobs are episodes. */
export interface EpisodeKind {
  /** A worker runs its jobs with this. */
  episodes: EpisodeType;
  readEpisode(run: StoredRun<object>, id: string): MarkedEpisode;
}

/** `idHint` says what an episode's id looks like. */
export function withEpisodes<Kind extends object>(
  kind: Kind,
  episodes: EpisodeType,
  idHint: string,
): Kind & EpisodeKind {
  const readEpisode = (run: StoredRun<CommonManifest>, id: string): MarkedEpisode => {
    const episode = findEpisode(run, id, idHint);
    return markEpisode(episode, findRules(run, episode));
  };
  return { ...kind, episodes, readEpisode };
}

export function isEpisodeKind<Kind extends object>(kind: Kind): kind is Kind & EpisodeKind {
  return "episodes" in kind;
}
