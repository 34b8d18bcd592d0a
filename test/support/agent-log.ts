import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readLog } from "../../src/importers/read-log.js";

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A folder of files, each given as its text or as a JSON value. */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "assayer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

export async function readPath(...path) {
  const read = { attempts: [], notes: [], unreadable: [] };
  for await (const item of readLog(join(...path))) {
    if ("note" in item) read.notes.push(item.note);
    else if ("unreadable" in item) read.unreadable.push(item.unreadable);
    else read.attempts.push(item);
  }
  return read;
}

export const readContent = (content, name = "log") => readPath(folderOf({ [name]: content }), name);

export async function onlyAttempt(content, name) {
  const { attempts, unreadable } = await readContent(content, name);
  if (attempts.length !== 1 || unreadable.length > 0)
    throw new Error(`${attempts.length} attempts were read. ${unreadable}`);
  return attempts[0];
}

/** A line for each message, such as `assistant: Looking. | bash()`. A call in text is `~bash()`. */
export function outline({ transcript }) {
  const shown = (part) => (part.type === "call" ? `${part.inText ? "~" : ""}${part.name}()` : part.text);
  return transcript.messages.map((message) => {
    if (message.role === "assistant") return `assistant: ${message.parts.map(shown).join(" | ")}`;
    if (message.role === "tool")
      return `${message.name} ${message.isError ? "failed" : "gave"}: ${message.text}`;
    return `${message.scaffold ? "scaffold" : message.role}: ${message.text}`;
  });
}
