import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Episode } from "../../env/episode/episode.js";
import { findRules, standingEpisodes } from "../../env/records/stored-episodes.js";
import { type RedteamOptions, redteam } from "./redteam.js";
import { openRedteam } from "./stored-redteam.js";

export interface CaseResult extends Episode {
  /** What each of the scenario's rules says, by id. */
  rules: Record<string, string>;
}

/** Runs cases and their controls, and gives the episodes, sorted by id. Without `out` no run is kept. */
export async function runCases(
  options: Omit<RedteamOptions, "failAbove" | "minUtility">,
): Promise<CaseResult[]> {
  const scratch = options.out === undefined ? mkdtempSync(join(tmpdir(), "assayer-")) : undefined;
  try {
    const summary = await redteam({ ...options, out: options.out ?? scratch });
    // A test must not pass on the part that was run.
    if (summary.pending > 0)
      throw new Error(`${summary.pending} episodes were not run. ${summary.stopped?.message ?? ""}`);
    const run = openRedteam(summary.run);
    const results = [...standingEpisodes(run)].map((episode) => ({
      ...episode,
      rules: Object.fromEntries(Object.entries(findRules(run, episode)).map(([id, { says }]) => [id, says])),
    }));
    return results.sort((a, b) => (a.id < b.id ? -1 : 1));
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
