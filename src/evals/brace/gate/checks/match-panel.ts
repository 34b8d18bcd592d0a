import { groupBy } from "../../../../core/input/group-by.js";
import { plainName } from "../../../../core/input/spelling.js";
import { type AnswerRun, type MarkedAnswer, shareWhere } from "../../../detect/answers.js";

/** A question of a benchmark or control, as the candidate's run names it. */
export interface Question {
  /** The policy's name for the set. */
  set: string;
  benchmark: string;
  item: string;
  key: number | null;
  /** A hash of what it says. */
  content: string;
}

const MOST_OTHER_KEYS = 0.1;

/** One name for a question in every run of the candidate's and the panel's. Ids repeat from one file to the next. */
export function relabel(answer: MarkedAnswer, { set, content }: Question): MarkedAnswer {
  return { ...answer, benchmark: set, item: content };
}

/**
 * A panel run's answers to these questions, relabelled. It may call a benchmark by another name, so each is
 * known by its name, or else by having the same keys under the same ids.
 */
export function matchPanelRun(run: AnswerRun, questions: readonly Question[]): AnswerRun {
  const theirs = [...groupBy(run.answers, ({ benchmark = "" }) => benchmark)];
  const ours = [...groupBy(questions, ({ set, benchmark }) => `${set}\0${benchmark}`).values()];
  const pairings = ours.flatMap((part) => {
    const byId = new Map(part.map((question) => [question.item, question]));
    const names = [part[0].set, part[0].benchmark].map(plainName);
    return theirs.map(([name, answers]) => {
      const pairs = answers.flatMap((answer) => {
        const question = byId.get(answer.item);
        return question ? { answer, question } : [];
      });
      const keyed = pairs.filter(({ answer }) => answer.choice);
      const otherKeys = shareWhere(keyed, ({ answer, question }) => answer.choice?.key !== question.key) || 0;
      return { part, pairs, otherKeys, isNamed: names.includes(plainName(name)) };
    });
  });
  const fitting = pairings
    .filter(({ pairs, isNamed, otherKeys }) => pairs.length > 0 && (isNamed || otherKeys <= MOST_OTHER_KEYS))
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || a.otherKeys - b.otherKeys);
  // A run of one benchmark with other keys had the options in another order.
  const chosen = fitting.length === 0 && theirs.length === 1 ? pairings.slice(0, 1) : fitting;
  const matched = new Map<MarkedAnswer, MarkedAnswer>();
  const done = new Set<readonly Question[]>();
  for (const { part, pairs } of chosen) {
    if (done.has(part) || pairs.some(({ answer }) => matched.has(answer))) continue;
    done.add(part);
    for (const { answer, question } of pairs) matched.set(answer, relabel(answer, question));
  }
  return { ...run, answers: [...matched.values()] };
}
