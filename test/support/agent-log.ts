import { join } from "node:path";
import { scratch } from "./cli.js";
import { readAll } from "./read-all.js";

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A folder of files, each given as its text or as a JSON value. */
export function folderOf(files) {
  const asText = (content) => (typeof content === "string" ? content : JSON.stringify(content));
  return scratch(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, asText(content)])));
}

export const readPath = (...path) => readAll(join(...path));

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
