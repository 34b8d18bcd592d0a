import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readLog } from "../../src/importers/read-log.js";

/** All that `readLog` gives for a file, by kind. */
export async function readAll(path, options = {}) {
  const read = { attempts: [], unreadable: [], notes: [] };
  for await (const item of readLog(path, options)) {
    if ("unreadable" in item) read.unreadable.push(item.unreadable);
    else if ("note" in item) read.notes.push(item.note);
    else read.attempts.push(item);
  }
  return read;
}

/** A folder that lasts as long as the test. */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "assayer-logs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileOf = (content) => join(folderOf({ log: content }), "log");

export const readContent = (content, options = {}) => readAll(fileOf(content), options);
