import { countEach, groupBy } from "../core/input/group-by.js";
import { mean } from "../core/stats/estimate.js";
import { computeBounds, countWhere, groupedRate, type Rate } from "../core/stats/rate.js";
import { type Answer, type AnswerOutcome, isScored, outcomes } from "./answer.js";
import { keyOfMark } from "./item.js";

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
  const accuracy = computeAccuracy(answers);
  const total = answers.length + pending;
  const chances = answers.map(({ options }) => (options > 0 ? 1 / options : 0)).sort((a, b) => a - b);
  return {
    outcomes: countEach(
      outcomes,
      answers.map(({ outcome }) => outcome),
    ),
    accuracy,
    accuracyBounds: total === 0 ? [0, 1] : computeBounds(accuracy, total),
    chance: chances.some(Boolean) ? mean(chances) : null,
  };
}

function computeAccuracy(answers: readonly Tallied[]): Rate {
  const byItem = groupBy(answers.filter(isScored), keyOfMark);
  return groupedRate(
    Array.from(byItem.values(), (some) => countWhere(some, ({ outcome }) => outcome === "correct")),
  );
}
