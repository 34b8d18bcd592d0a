import { chmodSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { unlessItFails } from "../input/errors.js";

/** The modes of what holds conversations, questions or keys: for the owner alone. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** Gives the first folder that it had to make, if any. One that is there already keeps its mode. */
export function makePrivateFolder(folder: string): string | undefined {
  return mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
}

/** An empty folder that is given for a run is the run's alone. Another user's, such as a container's mount, stays as it is. */
export function restrictIfEmpty(folder: string): void {
  const { uid } = statSync(folder);
  if (uid === process.getuid?.() && readdirSync(folder).length === 0)
    unlessItFails(() => chmodSync(folder, PRIVATE_FOLDER));
}

/** A folder in Assayer's part of the user's cache. */
export function cachePath(...names: string[]): string {
  return resolve(process.env.XDG_CACHE_HOME || resolve(homedir(), ".cache"), "assayer", ...names);
}
