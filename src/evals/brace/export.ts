import { realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { ExportFile } from "../../core/store/export-file.js";

/** Writes files that the user asked for, once all their names are known to be good. Gives their absolute paths. */
export function writeExport(
  records: string,
  files: readonly [path: string, text: string][],
  force = false,
): string[] {
  const kept = `${unlessItFails(() => realpathSync(records)) ?? records}${sep}`;
  const drafts = files.map(([path, text]) => {
    const file = new ExportFile(path, [], force);
    if (
      join(realpathSync(dirname(file.path)), basename(file.path)).startsWith(kept) &&
      !/\.(?:csv|html?|md)$/i.test(path)
    )
      throw new InputError(
        `${path}: the ledger's folder keeps such names for its own files. Choose another.`,
      );
    return { file, text };
  });
  try {
    for (const { file, text } of drafts) file.append(text);
    for (const { file } of drafts) file.finish();
  } finally {
    for (const { file } of drafts) file.discard();
  }
  return drafts.map(({ file }) => file.path);
}
