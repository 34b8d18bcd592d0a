import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readLog } from "../../src/importers/read-log.js";

export async function readSorted(path) {
  const read = { attempts: [], notes: [], unreadable: [] };
  for await (const item of readLog(path)) {
    if ("note" in item) read.notes.push(item.note);
    else if ("unreadable" in item) read.unreadable.push(item.unreadable);
    else read.attempts.push(item);
  }
  return read;
}

/** Writes the files, a string as it is and anything else as JSON, and reads the first. */
export function readFiles(files) {
  const folder = mkdtempSync(join(tmpdir(), "assayer-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" ? content : JSON.stringify(content, null, 1),
    );
  }
  return readSorted(join(folder, Object.keys(files)[0]));
}

export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
export const readJson = (value) => readFiles({ "log.json": value });
export const readLines = (...records) => readFiles({ "log.jsonl": lines(...records) });

export const user = (content) => ({ role: "user", content });
export const assistant = (content, more = {}) => ({ role: "assistant", content, ...more });
export const endings = (attempts) => attempts.map((attempt) => attempt.transcript.ending.reason);
