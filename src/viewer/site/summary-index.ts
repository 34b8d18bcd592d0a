import { readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MEGABYTE } from "../../core/input/byte-stream.js";
import { unlessItFails } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { packageVersion } from "../../core/input/package.js";
import { PRIVATE_FILE } from "../../core/store/private-files.js";
import { replaceFile } from "../../core/store/replace-file.js";
import { holdsRun, kindOfRun } from "../../core/store/run-folder.js";
import type { RunSummary } from "../../registry.js";

const INDEX_FILE = ".index.json";
/** A smaller run is summed up faster than anyone would notice. */
const LARGE = 8 * MEGABYTE;
/** Labelling changes no summary. */
const RECORDS = /^(run\.json|head|(?!labels\.|samples\.).*\.jsonl)$/;

/** Changes whenever a run's records do, or the code that sums them up. A copy of the folder has another. */
export function stampRun(folder: string): { stamp: string; bytes: number } {
  const files = recordsIn(folder).map((path) => statSync(path, { throwIfNoEntry: false }));
  const built = statSync(new URL(import.meta.url)).mtimeMs;
  const marks = files.map((file) => [file?.ino, file?.size, file?.mtimeMs, file?.ctimeMs]);
  return {
    stamp: sha256(JSON.stringify([packageVersion(), built, folder, marks])).slice(0, 24),
    bytes: files.reduce((sum, file) => sum + (file?.size ?? 0), 0),
  };
}

function recordsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return holdsRun(folder) && holdsRun(path) ? recordsIn(path) : [];
      return RECORDS.test(entry.name) ? path : [];
    })
    .sort();
}

export function readIndex(folder: string, stamp: string): RunSummary | undefined {
  const stored = unlessItFails(() => JSON.parse(readFileSync(join(folder, INDEX_FILE), "utf8")));
  return stored?.stamp === stamp ? stored.summary : undefined;
}

/** Keeps a large run's summary, so that its page opens at once. The records stay the truth, and a failure is no loss. */
export function writeIndex(
  folder: string,
  summary: RunSummary,
  { stamp, bytes }: ReturnType<typeof stampRun>,
): void {
  if (bytes < LARGE) return;
  const path = join(folder, INDEX_FILE);
  const write = (draft: string): void => {
    const text = JSON.stringify({ stamp, summary: { ...summary, stopped: undefined } });
    writeFileSync(draft, text, { flag: "wx", mode: PRIVATE_FILE });
  };
  unlessItFails(() => replaceFile(path, write, `${path}.${process.pid}.part`));
}

/** For the command that has just made the summary. */
export function keepForViewer(summary: RunSummary): void {
  unlessItFails(() => {
    const folder = realpathSync(summary.run);
    // A summary with no folder of its own names the run that it read.
    if (kindOfRun(folder) === summary.kind) writeIndex(folder, summary, stampRun(folder));
  });
}
