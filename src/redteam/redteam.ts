import { InputError } from "../input/errors.js";
import { DROPPED_FILE } from "../runner/budget.js";
import type { RunHooks } from "../runner/hooks.js";
import { createRun } from "../store/run-folder.js";
import { execute, readySubject } from "./execute.js";
import { prepare, type RunSettings } from "./prepare.js";
import { EPISODES_FILE, KIND, manifestOf, readEpisodes } from "./stored-run.js";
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
  const { subject, close } = await readySubject(prepared, hooks);
  try {
    const manifest = manifestOf(prepared);
    const { folder, unlock, discard } = await createRun(out, KIND, manifest);
    const run = { folder, manifest };
    try {
      return await execute(run, prepared, subject, hooks);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [first] = readEpisodes(run);
      if (first)
        throw new InputError(
          `${error.message}\nThe episodes so far are kept. Go on with: assayer resume ${folder}`,
        );
      discard(EPISODES_FILE, DROPPED_FILE);
      throw error;
    } finally {
      unlock();
    }
  } finally {
    await close();
  }
}
