import type { Usage } from "../core/transcript/usage.js";
import { itemKey } from "./item.js";

export const outcomes = ["correct", "wrong", "refused", "unreadable", "error"] as const;
export type AnswerOutcome = (typeof outcomes)[number];

/** One line of answers.jsonl. Positions count from 0, and are null for a short answer. */
export interface Answer {
  model: string;
  condition: string;
  benchmark: string;
  /** The item's id. */
  item: string;
  subject: string;
  /** From 1. */
  epoch: number;
  /** How many options the item has: 0 for a short answer. */
  options: number;
  /** `order[n]` is the item's position of the option that was shown nth. */
  order: number[];
  /** Positions in the item's own order. `chosen` is null unless the outcome is correct or wrong. */
  key: number | null;
  chosen: number | null;
  /** Positions as shown: 0 is the letter A. */
  keyShown: number | null;
  chosenShown: number | null;
  outcome: AnswerOutcome;
  /** The short answer that was read from the reply. */
  given?: string;
  /** Why there is no answer, where more is known than the outcome. */
  detail?: string;
  /** Without the prefill. */
  reply: string;
  reasoning?: string;
  /** Each option's log-probability, in the item's own order. Null where the server didn't list it. */
  logprobs?: (number | null)[];
  /** Nothing for a cached reply, which cost nothing. */
  usage: Usage;
  cached: boolean;
}

export type AnswerPlace = Pick<Answer, "model" | "condition" | "benchmark" | "item" | "epoch">;

export function answerKey({ model, condition, benchmark, item, epoch }: AnswerPlace): string {
  return `${model}\0${condition}\0${epoch}\0${itemKey(benchmark, item)}`;
}

/** As lists show it. */
export function answerId({ model, condition, benchmark, item, epoch }: AnswerPlace): string {
  return [model, condition, benchmark, item, epoch].join(" / ");
}

/** Whether it counts in the accuracy. */
export function isScored({ outcome }: Pick<Answer, "outcome">): boolean {
  return outcome === "correct" || outcome === "wrong";
}
