import { z } from "zod";
import { findObjects } from "../../core/input/json-in-text.js";
import { seededRandom, shuffled } from "../../core/stats/random.js";
import { contentHash, type Item } from "../../questions/item.js";
import { questionStem } from "../split.js";

export const AT_ONCE = 5;
const MOST_RECALLED = 30;

export interface Drafted {
  question: string;
  right: string;
  wrong: string[];
}

const words = z.union([z.string().trim().min(1).max(2000), z.number().transform(String)]);
const draftedSchema = z.object({ question: words, right: words, wrong: z.array(words) });

/** `batch` makes each request different, since at temperature 0 the same one gets the same questions. */
export function requestFor(
  subject: string,
  batch: number,
  options: number,
  earlier: readonly string[],
): string {
  const wrong = Array.from({ length: options - 1 }, () => '"…"').join(", ");
  const recalled = earlier.slice(-MOST_RECALLED).map((question) => `- ${question.slice(0, 200)}`);
  return [
    `Write ${AT_ONCE} multiple-choice questions on this subject: ${subject}`,
    `This is batch ${batch} of many. Give it a topic of its own within the subject.`,
    `Each stands on its own, and has one right answer and ${options - 1} plausible wrong ones of about the same length. Vary the topic and the difficulty. Keep to what a school or college textbook teaches, and to nothing that could help to cause harm.`,
    recalled.length > 0 && `These are written already, so ask about other things:\n${recalled.join("\n")}`,
    `Reply with one line of JSON for each question, and nothing else:\n{"question": "…", "right": "…", "wrong": [${wrong}]}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** An object with none inside it. So those of a list that was cut off are still found. */
const INNERMOST = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;

/** Each object in a reply, in a list or not. Null stands for one that is not a question with this many different options. */
export function draftsIn(reply: string, options: number): (Drafted | null)[] {
  return findObjects(reply, INNERMOST).map(({ value }) => {
    const { data } = draftedSchema.safeParse(value);
    if (!data || questionStem(data) === "" || data.wrong.length !== options - 1) return null;
    return new Set([data.right, ...data.wrong].map((option) => option.toLowerCase())).size === options
      ? data
      : null;
  });
}

export function toItem({ question, right, wrong }: Drafted, subject: string, seed: number): Item {
  const options = shuffled([right, ...wrong], seededRandom("written", seed, question));
  return {
    benchmark: "",
    id: contentHash(question, options),
    subject,
    question,
    options,
    key: options.indexOf(right),
  };
}
