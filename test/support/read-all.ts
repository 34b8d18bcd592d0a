import { join } from "node:path";
import { readLog } from "../../src/importers/read-log.js";
import { scratch } from "./cli.js";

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

export const fileOf = (content) => join(scratch({ log: content }), "log");

export const readContent = (content, options = {}) => readAll(fileOf(content), options);

/** Writes the files, a string as it is and anything else as JSON, and reads the first. */
export function readFiles(files) {
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? content : JSON.stringify(content, null, 1),
  ]);
  return readAll(join(scratch(Object.fromEntries(texts)), texts[0][0]));
}

export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
export const readJson = (value) => readFiles({ "log.json": value });
export const readLines = (...records) => readFiles({ "log.jsonl": lines(...records) });

export const user = (content) => ({ role: "user", content });
export const assistant = (content, more = {}) => ({ role: "assistant", content, ...more });
export const endings = (attempts) => attempts.map((attempt) => attempt.transcript.ending.reason);
