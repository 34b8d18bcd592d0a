import { jsonIn } from "../../core/input/plain-data.js";
import type { Message } from "../../core/transcript/transcript.js";
import { asList, asRecord } from "../fields.js";
import { chatMessages } from "./messages.js";

/**
 * A prompt as a harness stores it: text, or messages as JSON. One with assistant turns stays text,
 * since they are worked examples and not the model's own words.
 */
export function promptMessages(prompt: string): Message[] {
  const items = prompt.trimStart().startsWith("[") ? asList(jsonIn(prompt)) : [];
  const isPrompt = (item: unknown): boolean =>
    ["system", "developer", "user"].some((role) => role === asRecord(item).role);
  return items.length > 0 && items.every(isPrompt) ? chatMessages(items) : [{ role: "user", text: prompt }];
}
