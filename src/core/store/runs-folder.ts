import { readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessItFails } from "../input/errors.js";

/** Where runs go unless `--out` says otherwise. */
export const RUNS = "runs";

/**
 * Has the `runs` that holds a new run ignore itself in git. That is the one in the working folder, or one that was
 * made with the run, starting at `made`: any other of that name may be the user's own, and hold a whole project.
 */
export function ignoreInGit(run: string, made: string | undefined): void {
  let isMade = made !== undefined;
  for (let folder = run; folder !== dirname(folder); folder = dirname(folder)) {
    // One that is there already is the user's to keep.
    if (folder === resolve(RUNS) || (isMade && basename(folder) === RUNS))
      unlessItFails(() => writeFileSync(join(folder, ".gitignore"), "*\n", { flag: "wx" }));
    if (folder === made) isMade = false;
  }
}

/** Takes back the folders that were made for a run, from its own up to `made`, while they hold nothing else. */
export function removeIfEmpty(run: string, made: string): void {
  unlessItFails(() => {
    for (let folder = run; folder !== dirname(made); folder = dirname(folder)) {
      if (readdirSync(folder).join() === ".gitignore") rmSync(join(folder, ".gitignore"));
      rmdirSync(folder);
    }
  });
}
