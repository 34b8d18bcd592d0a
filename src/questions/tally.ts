import { groupBy } from "../core/input/group-by.js";
import { mean } from "../core/stats/estimate.js";
import { clusteredRate, type Rate, rate } from "../core/stats/rate.js";
import { type Answer, type AnswerOutcome, isScored, outcomes } from "./answer.js";
import { itemKey } from "./item.js";

export type Tallied = Pick<Answer, "benchmark" | "item" | "outcome" | "options">;

export interface Tally {
  /** These add up to the number of answers: the items times the epochs. */
  outcomes: Record<AnswerOutcome, number>;
  /** Over correct and wrong. An item's epochs count as one cluster. */
  accuracy: Rate;
  /** With all the others wrong, and then all correct. */
  accuracyBounds: [low: number, high: number];
  /** What guessing would score. Null if there are no options to guess among. */
  chance: number | null;
}

/** `pending` answers are not there yet, and widen the bounds. */
export function tallyAnswers(answers: readonly Tallied[], pending = 0): Tally {
  const byOutcome = groupBy(answers, ({ outcome }) => outcome);
  const counts = Object.fromEntries(
    outcomes.map((name) => [name, byOutcome.get(name)?.length ?? 0]),
  ) as Tally["outcomes"];
  const total = answers.length + pending;
  const chances = answers.map(({ options }) => (options > 0 ? 1 / options : 0)).sort((a, b) => a - b);
  return {
    outcomes: counts,
    accuracy: computeAccuracy(answers),
    accuracyBounds: total === 0 ? [0, 1] : [counts.correct / total, (total - counts.wrong) / total],
    chance: chances.some(Boolean) ? mean(chances) : null,
  };
}

export function computeAccuracy(answers: readonly Omit<Tallied, "options">[]): Rate {
  const scored = answers.filter(isScored);
  const correctIn = (some: typeof scored): number =>
    some.filter(({ outcome }) => outcome === "correct").length;
  const byItem = groupBy(scored, ({ benchmark, item }) => itemKey(benchmark, item));
  return byItem.size === scored.length
    ? rate(correctIn(scored), scored.length)
    : clusteredRate(Array.from(byItem.values(), (some) => ({ k: correctIn(some), n: some.length })));
}
