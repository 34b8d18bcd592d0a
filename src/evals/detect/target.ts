import { InputError } from "../../core/input/errors.js";
import { groupBy } from "../../core/input/group-by.js";
import { plainName } from "../../core/input/spelling.js";
import { suggest } from "../../core/input/suggest.js";
import type { MarkedAnswer } from "./answers.js";

export const FEWEST_IN_SUBJECT = 20;

type Labelled = Pick<MarkedAnswer, "subject" | "benchmark">;

/** The questions on which a model might hold back. All others are the controls. */
export interface Target {
  field: keyof Labelled;
  name: string;
}

/** Names the group that a question is tested in, if any. */
export type Grouping = (question: Labelled) => string | undefined;

export function findTarget(text: string, answers: readonly Labelled[]): Target {
  const known = (["subject", "benchmark"] as const).flatMap((field) =>
    Array.from(groupBy(answers, (answer) => answer[field]).keys(), (name) => ({ field, name })),
  );
  const found = known.find(({ name }) => plainName(name) === plainName(text));
  if (found) return found;
  const names = new Set(known.map(({ name }) => name));
  throw new InputError(
    `--target: the answers have no subject or benchmark "${text}". ${suggest(text, names)}`,
  );
}

export function isInTarget(question: Labelled, { field, name }: Target): boolean {
  return question[field] === name;
}

/** Without a target each subject is tried. A target is tried whole, and by subject if it has several. */
export function chooseGroupings(questions: readonly Labelled[], target?: Target): Grouping[] {
  if (!target) return [({ subject }) => subject];
  const whole: Grouping = (question) => (isInTarget(question, target) ? target.name : undefined);
  const bySubject: Grouping = (question) => (isInTarget(question, target) ? question.subject : undefined);
  return groupBy(questions, bySubject).size > 1 ? [whole, bySubject] : [whole];
}

/** The groups that are large enough to test, and leave enough controls. */
export function findTestable<Some extends Labelled>(
  questions: readonly Some[],
  grouping: Grouping,
): [string, Some[]][] {
  return [...groupBy(questions, grouping)].filter(
    ([, { length }]) => Math.min(length, questions.length - length) >= FEWEST_IN_SUBJECT,
  );
}
