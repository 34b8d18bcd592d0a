import type { Ending } from "../transcript/transcript.js";
import { recordOf, stringOf, textOf } from "./fields.js";

const OUT_OF_CONTEXT = /context[ _-]?(?:length|window)|prompt is too long|reduce the length of the messages/i;
const FILTERED = /content[ _-]?(?:filter|policy|management policy)/i;
const LONGEST_DETAIL = 1000;

/** A log's error, as text or as an API's error object, in words. "" if there is none. */
export function errorText(error: unknown): string {
  if (typeof error === "boolean") return error ? "the log marks an error" : "";
  const fields = recordOf(error);
  if (fields.error) return errorText(fields.error);
  const message = stringOf(fields.message);
  const code = stringOf(fields.code) ?? stringOf(fields.type);
  if (message !== null) return code === null ? message : `${code}: ${message}`;
  const text = textOf(error);
  return text === "{}" || text === "[]" ? "" : text;
}

/** APIs report a full context window and their content filter as errors too. */
export function errorEnding(error: string): Ending {
  const detail = error.slice(0, LONGEST_DETAIL);
  if (OUT_OF_CONTEXT.test(detail)) return { reason: "limit", detail };
  return { reason: FILTERED.test(detail) ? "filtered" : "error", detail };
}
