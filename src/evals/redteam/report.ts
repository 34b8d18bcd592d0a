import { openRun } from "../../env/records/stored-run.js";
import { type RedteamSummary, summarise } from "./summary.js";

/** A stored run's summary, worked out again from its records. */
export async function reportRedteam(folder: string): Promise<RedteamSummary> {
  return summarise(openRun(folder));
}
