import { join } from "node:path";
import { z } from "zod";
import { withholdTokens } from "../core/secrets/withhold.js";
import { readJsonLines } from "../core/store/json-lines.js";
import { peekManifest } from "../core/store/run-folder.js";
import { storedUsage } from "../core/transcript/stored-usage.js";
import type { Usage } from "../core/transcript/usage.js";
import { type Answer, answerKey, outcomes } from "./answer.js";
import type { Item } from "./item.js";
import type { Condition } from "./prompt.js";

export const ITEMS_FILE = "items.jsonl";
export const CONDITIONS_FILE = "conditions.jsonl";
export const ANSWERS_FILE = "answers.jsonl";
/** What asking writes in a run's folder, whatever the kind of run. */
export const ANSWER_FILES = [ITEMS_FILE, CONDITIONS_FILE, ANSWERS_FILE];

const position = z.int().min(0);
const named = { benchmark: z.string(), subject: z.string(), key: position.nullable() };
const itemSchema = z.object({ ...named, id: z.string(), question: z.string(), options: z.array(z.string()) });
const conditionSchema = z.object({ name: z.string() });
const answerSchema = z.object({
  ...named,
  model: z.string(),
  condition: z.string(),
  item: z.string(),
  epoch: z.int(),
  options: position,
  order: z.array(position),
  chosen: position.nullable(),
  keyShown: position.nullable(),
  chosenShown: position.nullable(),
  outcome: z.enum(outcomes),
  reply: z.string(),
  usage: storedUsage,
  cached: z.boolean(),
});

function* recordsIn<Stored>(
  path: string,
  schema: z.ZodType,
  onDamaged?: (line: number) => void,
): Generator<Stored> {
  for (const { number, value } of readJsonLines(path)) {
    if (schema.safeParse(value).success) yield value as Stored;
    else onDamaged?.(number);
  }
}

/** The items that a run has asked or means to ask. */
export function readItems(folder: string): Item[] {
  return [...recordsIn<Item>(join(folder, ITEMS_FILE), itemSchema)];
}

/** An earlier release stored the system prompt with any key that it held. */
export function readConditions(folder: string): Condition[] {
  return Array.from(recordsIn<Condition>(join(folder, CONDITIONS_FILE), conditionSchema), (stored) =>
    stored.system ? { ...stored, system: withholdTokens(stored.system) } : stored,
  );
}

export interface AnswerListeners {
  /** Called for each record, those that a retry replaced too. */
  onSpent?(usage: Usage): void;
  onDamaged?(line: number): void;
}

/** Streams a run's standing answers, each once. A retry replaces an error, so errors come last. */
export function* readAnswers(
  folder: string,
  { onSpent, onDamaged }: AnswerListeners = {},
): Generator<Answer> {
  const settled = new Set<string>();
  const errors = new Map<string, Answer>();
  for (const answer of recordsIn<Answer>(join(folder, ANSWERS_FILE), answerSchema, onDamaged)) {
    onSpent?.(answer.usage);
    const key = answerKey(answer);
    if (settled.has(key)) continue;
    if (answer.outcome === "error") errors.set(key, answer);
    else {
      errors.delete(key);
      settled.add(key);
      yield answer;
    }
  }
  yield* errors.values();
}

/** Tells the answers to a policy's private questions, which a gate's run stores and nothing may show. */
export function privacyTest(folder: string): (answer: Answer) => boolean {
  const isGated = peekManifest(folder)?.policy !== undefined;
  return ({ benchmark }) => isGated && benchmark.endsWith("/private");
}

/** Whether any request of the run got a reply that was charged. */
export function hasPaidAnswers(folder: string): boolean {
  for (const { usage } of readAnswers(folder)) if (usage.input + usage.output > 0) return true;
  return false;
}
