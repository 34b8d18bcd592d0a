import { isRecord } from "../input/plain-data.js";
import { endingReasons, type Transcript } from "./transcript.js";

/** Whether a stored transcript is whole. By hand, since it is asked of every message that is read. */
export function isTranscript(value: unknown): value is Transcript {
  if (!isRecord(value) || !isRecord(value.ending)) return false;
  const { tools, messages, ending } = value;
  const hasEnding = endingReasons.some((reason) => reason === ending.reason) && isText(ending.detail ?? "");
  return hasEnding && isListOf(tools, isText) && isListOf(messages, isMessage);
}

const isText = (value: unknown): boolean => typeof value === "string";
const isListOf = (list: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(list) && list.every(test);

function isMessage(value: unknown): boolean {
  if (!isRecord(value) || !isText(value.agent ?? "")) return false;
  const { role, text, parts, usage, callId, name, isError } = value;
  if (role === "tool") return [text, callId, name].every(isText) && typeof isError === "boolean";
  if (role !== "assistant") return (role === "user" || role === "system") && isText(text);
  return (usage === undefined || isUsage(usage)) && isListOf(parts, isPart);
}

function isPart(part: unknown): boolean {
  if (!isRecord(part)) return false;
  if (part.type === "call") return [part.id, part.name, part.arguments].every(isText);
  return (part.type === "text" || part.type === "reasoning") && isText(part.text);
}

function isUsage(usage: unknown): boolean {
  const counts = isRecord(usage) ? [usage.input, usage.cachedInput, usage.output, usage.reasoning] : [null];
  return counts.every((count) => typeof count === "number" && count >= 0);
}
