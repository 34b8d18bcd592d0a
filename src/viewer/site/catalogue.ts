import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { errorMessage, fileCause, InputError, unlessItFails } from "../../core/input/errors.js";
import { holdsRun } from "../../core/store/run-folder.js";
import { LEDGER_FILE } from "../../evals/brace/ledger/chain.js";
import { RECORDINGS_FILE, type Recording, readRecordings } from "./recordings.js";

/** A folder to show. The ids of its runs start with `prefix`. */
export interface Mount {
  folder: string;
  prefix?: string;
}

/** A run or a ledger. */
export interface Place {
  id: string;
  /** Absolute, with no link in it. */
  folder: string;
  /** Nothing outside this is read for it. */
  root: string;
  isLedger: boolean;
  recording?: Recording;
}

const DEEPEST = 5;
const MOST_FOLDERS = 5000;
const LINK_OUT = "this is a link out of the folder that is shown, and is not followed";

export function realFolder(folder: string): string {
  try {
    if (statSync(folder).isDirectory()) return realpathSync(folder);
  } catch (error) {
    throw new InputError(`${folder}: ${existsSync(folder) ? fileCause(error) : "no such folder"}`);
  }
  throw new InputError(`${folder}: this is a file. Name a folder of runs, or one run's.`);
}

/** Whether a path stays within the root, once its links are followed. */
export function liesWithin(root: string, path: string): boolean {
  const real = unlessItFails(() => realpathSync(path));
  if (real === undefined) return false;
  const way = relative(root, real);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Refuses a run whose files could lead a reader outside the root, or keep it waiting, as a pipe would. */
export function requireContained({ root, folder }: Pick<Place, "root" | "folder">): void {
  if (!liesWithin(root, folder)) throw new InputError(`${folder}: this run has been moved or deleted`);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile()) continue;
    const isChild = holdsRun(folder) && holdsRun(path);
    if (!(isChild || /\.jsonl?$|^head$/.test(entry.name))) continue;
    if (!liesWithin(root, path)) throw new InputError(`${path}: ${LINK_OUT}`);
    if (isChild && entry.isDirectory()) requireContained({ root, folder: path });
    else if (!statSync(path).isFile()) throw new InputError(`${path}: this is not a regular file`);
  }
}

/** The runs and ledgers in these folders, the shallowest first. Links to folders are not followed. */
export function findPlaces(mounts: readonly Mount[]): { places: Place[]; notes: string[] } {
  const places: Place[] = [];
  const notes: string[] = [];
  for (const { folder: root, prefix } of mounts) {
    const queue: { folder: string; depth: number; recording?: Recording }[] = [{ folder: root, depth: 0 }];
    let isCut = false;
    for (const { folder, depth, recording } of queue) {
      const entries = listEntries(folder, notes);
      const has = (name: string): boolean => entries.some((entry) => entry.name === name);
      const way = relative(root, folder).split(sep).join("/");
      const id = [prefix, way].filter(Boolean).join("/") || basename(root) || ".";
      const isRun = has("run.json");
      if (isRun || has(LEDGER_FILE))
        places.push({
          id: places.some((other) => other.id === id) ? `./${id}` : id,
          folder,
          root,
          isLedger: !isRun,
          recording,
        });
      const recordings = has(RECORDINGS_FILE) ? recordingsIn(root, folder, notes) : undefined;
      for (const entry of entries) {
        const path = join(folder, entry.name);
        if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
        if (entry.isSymbolicLink() && holdsRun(path) && !liesWithin(root, path))
          notes.push(`${path}: ${LINK_OUT}`);
        if (!entry.isDirectory()) continue;
        if (depth === DEEPEST || queue.length === MOST_FOLDERS) isCut = true;
        else queue.push({ folder: path, depth: depth + 1, recording: recordings?.get(entry.name) });
      }
    }
    if (isCut)
      notes.push(
        `Runs are looked for ${DEEPEST} folders deep, and in ${MOST_FOLDERS} folders. For any beyond that, name a folder nearer to them.`,
      );
  }
  return { places, notes };
}

function listEntries(folder: string, notes: string[]): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    notes.push(`${folder}: ${fileCause(error)}`);
    return [];
  }
}

function recordingsIn(root: string, folder: string, notes: string[]): Map<string, Recording> | undefined {
  try {
    return liesWithin(root, join(folder, RECORDINGS_FILE)) ? readRecordings(folder) : undefined;
  } catch (error) {
    notes.push(errorMessage(error));
    return undefined;
  }
}
