import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { EPISODES_FILE, KIND, manifestOf, readEpisodes } from "../../env/records/stored-run.js";
import { prepare, type RunSettings } from "../../env/running/prepare.js";
import { withPlay } from "../../env/running/with-play.js";
import { execute } from "./execute.js";
import type { RedteamSummary } from "./summary.js";

export interface RedteamOptions extends RunSettings, RunHooks {
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Red-teams a model or a reference agent, and keeps every episode in a run folder. */
export async function redteam(options: RedteamOptions): Promise<RedteamSummary> {
  const { out, signal, onProgress, onWarning, ...given } = options;
  const hooks = { signal, onProgress, onWarning };
  const prepared = await prepare(given);
  const manifest = manifestOf(prepared);
  const paidFor = (folder: string): string | undefined => {
    const [first] = readEpisodes({ folder, manifest });
    return first && "The episodes";
  };
  return withPlay("case", prepared, hooks, (play) =>
    inNewRun({ out, kind: KIND, manifest, files: [EPISODES_FILE], paidFor }, (folder) =>
      execute({ folder, manifest }, prepared, play, hooks),
    ),
  );
}
