import { renameSync, rmSync } from "node:fs";
import { unlessItFails } from "../input/errors.js";

/**
 * Has `write` make the file beside its place, and moves it there, so that a kill leaves the old file or the new.
 * A caller that holds no lock names a draft of its own.
 */
export function replaceFile(path: string, write: (draft: string) => void, draft = `${path}.part`): void {
  try {
    write(draft);
    renameSync(draft, path);
  } catch (error) {
    unlessItFails(() => rmSync(draft));
    throw error;
  }
}
