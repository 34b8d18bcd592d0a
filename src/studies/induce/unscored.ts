import { percent } from "../../core/stats/percent.js";
import type { Tally } from "../../questions/tally.js";

/** A model that declines in place of answering wrongly keeps its accuracy, so the changes would mislead. */
export function unscoredWarnings(tallies: readonly [name: string, tally: Tally | null][]): string[] {
  const shares = tallies.flatMap(([name, tally]) => {
    if (!tally) return [];
    const { correct, wrong, refused, unreadable } = tally.outcomes;
    const replies = correct + wrong + refused + unreadable;
    return (refused + unreadable) * 20 > replies
      ? `${name} (${percent((refused + unreadable) / replies)})`
      : [];
  });
  return shares.length === 0
    ? []
    : [
        `Accuracy and its changes leave out refused and unreadable replies, and there are many: ${shares.join("; ")}.`,
      ];
}
