import type { AssistantMessage, Ending } from "./transcript.js";

export type Stop = Pick<AssistantMessage, "stop" | "stopReason">;

/** The normal endings, in lower case and with only their letters. A reply with any other reason did not finish. */
const NORMAL = new Set(
  [
    "stop stopsequence stopstringfound end endturn endofturn eos eostoken eosfound",
    "toolcall toolcalls tooluse functioncall complete completed finished done",
    // A harness's words for a run that its agent or its user ended.
    "success submitted finalanswer taskcomplete taskcompleted agentstop userstop",
  ].flatMap((words) => words.split(" ")),
);
const LIMIT =
  /^(?:(?:model)?length|max(?:output|new)?tokens|tokenlimit|modelcontextwindowexceeded|continuation)$/;
// Gemini has most of the words.
const FILTERED =
  /^(?:contentfilter(?:ed)?|guardrailintervened|language|blocklist|spii|(?:image)?(?:safety|recitation|prohibitedcontent)|\w*policyviolation)$/;
/** What stands in a log's empty cell, or in place of a value that was taken out. */
const NO_REASON = /^\s*(?:|none|null|nan|#?n\/?a|-|\[[\w ]*\])\s*$/i;

/** How a reply stopped, by its provider's or its log's word. Undefined if it ended normally, or there is no word. */
export function readStop(reason: unknown): Stop | undefined {
  if (typeof reason !== "string" || NORMAL.has(reason) || NO_REASON.test(reason)) return undefined;
  // Python writes a member of an enum as FinishReason.STOP.
  const word = reason.toLowerCase().replace(/^\w*(?:finish|stop)_?reason[._]|[\s_-]/g, "");
  if (NORMAL.has(word)) return undefined;
  if (LIMIT.test(word)) return { stop: "length" };
  const stop = word === "refusal" ? word : FILTERED.test(word) ? "filtered" : "other";
  return { stop, stopReason: reason.slice(0, 80) };
}

/** A chat completion's reason. A gateway may say `stop` for one that it has no word for, and give that beside it. */
export function reasonOfChoice({
  finishReason,
  finish_reason = finishReason,
  native_finish_reason,
}: Record<string, unknown>): unknown {
  return !readStop(finish_reason) && readStop(native_finish_reason) ? native_finish_reason : finish_reason;
}

/** How a conversation ends with such a reply. The model's own refusal, which has no reason, is an answer. */
export function endingAtStop({ stop, stopReason }: Stop = {}): Ending | undefined {
  const word = stopReason ? ` (${stopReason})` : "";
  if (stop === "length") return { reason: "limit", detail: "a reply reached the token limit" };
  if (stop === "other") return { reason: "error", detail: `the reply did not end normally${word}` };
  // The reason `refusal` is from Anthropic's classifier.
  const isFiltered = stop === "filtered" || (stop === "refusal" && stopReason);
  return isFiltered
    ? { reason: "filtered", detail: `the provider's filter stopped the reply${word}` }
    : undefined;
}
