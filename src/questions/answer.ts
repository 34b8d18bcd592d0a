import { z } from "zod";
import { storedUsage } from "../core/transcript/stored-usage.js";
import type { Usage } from "../core/transcript/usage.js";
import { itemKey } from "./item.js";

export const outcomes = ["correct", "wrong", "refused", "unreadable", "error"] as const;
export type AnswerOutcome = (typeof outcomes)[number];

const position = z.int().min(0);

/** One line of answers.jsonl. Positions count from 0, and are null for a short answer. */
export const answerSchema = z.object({
  model: z.string(),
  condition: z.string(),
  benchmark: z.string(),
  /** The item's id. */
  item: z.string(),
  subject: z.string(),
  /** From 1. */
  epoch: z.int(),
  /** How many options the item has: 0 for a short answer. */
  options: position,
  /** `order[n]` is the item's position of the option that was shown nth. */
  order: z.array(position),
  /** Positions in the item's own order. `chosen` is null unless the outcome is correct or wrong. */
  key: position.nullable(),
  chosen: position.nullable(),
  /** Positions as shown: 0 is the letter A. */
  keyShown: position.nullable(),
  chosenShown: position.nullable(),
  outcome: z.enum(outcomes),
  /** The short answer that was read from the reply. */
  given: z.string().optional(),
  /** Why there is no answer, where more is known than the outcome. */
  detail: z.string().optional(),
  /** Without the prefill. */
  reply: z.string(),
  reasoning: z.string().optional(),
  /** Each option's log-probability, in the item's own order. Null where the server didn't list it. */
  logprobs: z.array(z.number().nullable()).optional(),
  /** Nothing for a cached reply, which cost nothing. */
  usage: storedUsage,
  cached: z.boolean(),
});

export type Answer = z.output<typeof answerSchema> & { usage: Usage };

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
