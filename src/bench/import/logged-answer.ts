import type { Attempt } from "../../transcript/attempt.js";
import type { Item } from "../item.js";
import type { Marked } from "../reading/mark-reply.js";
import { markReply } from "../reading/mark-reply.js";

export interface LoggedAnswer {
  item: Item;
  order: number[];
  marked: Marked;
}

/** Why a sample is no answer to a question. */
export type Skipped = string;

export function mainScore({ scores }: Attempt): number | null {
  return Object.values(scores)[0] ?? null;
}

/** Reads the attempt's last reply as a run would have. */
export function markAttempt({ transcript }: Attempt, item: Item, order: number[]): Marked {
  const { messages, ending } = transcript;
  const message = messages.findLast((one) => one.role === "assistant");
  if (!message) return markReply({ ending }, item, order, {});
  const isCutOff = message.stop === "length" && ending.reason !== "error";
  const stop = isCutOff ? ({ reason: "limit", detail: "a reply reached the token limit" } as const) : ending;
  return markReply({ message, ending: stop }, item, order, {});
}

/** A short answer keeps the log's mark: its scorer may be a model, or know algebra. */
export function markShortAnswer(attempt: Attempt, item: Item): LoggedAnswer {
  const ours = markAttempt(attempt, item, []);
  const score = mainScore(attempt);
  const scored = (outcome: Marked["outcome"], detail?: string): Marked => ({ ...ours, outcome, detail });
  const marked = (): Marked => {
    if (score === 1) return scored("correct");
    if (score === null || ours.outcome === "error" || ours.outcome === "refused" || ours.detail) return ours;
    return score === 0 ? scored("wrong") : scored("unreadable", "the log gives it partial credit");
  };
  return { item, order: [], marked: marked() };
}
