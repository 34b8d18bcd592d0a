import type { Episode } from "./episode.js";
import { findEpisode, openRun } from "./stored-run.js";
import { type RedteamSummary, summarise } from "./summary.js";

/** A stored run's summary, worked out again from its records. */
export async function reportRedteam(folder: string): Promise<RedteamSummary> {
  return summarise(openRun(folder));
}

/** One stored episode, with its transcript, receipts and changes of state. */
export async function readEpisode(folder: string, id: string): Promise<Episode> {
  return findEpisode(openRun(folder), id);
}
