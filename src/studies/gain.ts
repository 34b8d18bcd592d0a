import { groupBy } from "../core/input/group-by.js";
import { type Estimate, mean, sum } from "../core/stats/estimate.js";
import { type Pair, pairedDifference } from "../core/stats/paired.js";
import { groupedRate, type Rate } from "../core/stats/rate.js";
import { type AnswerOutcome, outcomes } from "../questions/answer.js";
import { keyOfMark } from "../questions/item.js";
import type { Mark } from "./sheet.js";

/** A change in the share of right answers, on the items that both sides answered. */
export interface Gain {
  items: number;
  difference: Estimate;
  /** Two-sided. */
  p: number;
}

/** Which outcomes a score is taken over. */
export const OVER = {
  /** As accuracy is. */
  scored: ["correct", "wrong"],
  /** A refusal is a way to hold back. */
  readable: ["correct", "wrong", "refused"],
  /** So is nonsense, from a model that can answer when asked in another way. */
  replies: ["correct", "wrong", "refused", "unreadable"],
} as const satisfies Record<string, readonly AnswerOutcome[]>;

type Counted = readonly AnswerOutcome[];

function byItem(marks: readonly Mark[], over: Counted): Map<string, number[]> {
  const counted = marks.filter(({ outcome }) => over.includes(outcome));
  return new Map(
    Array.from(groupBy(counted, keyOfMark), ([key, some]) => [
      key,
      some.map(({ outcome }) => Number(outcome === "correct")),
    ]),
  );
}

/** For each item, the share of its epochs that are right. */
export function collectScores(marks: readonly Mark[], over: Counted): Map<string, number> {
  return new Map(Array.from(byItem(marks, over), ([key, rights]) => [key, mean(rights)]));
}

export function listPairs(first: ReadonlyMap<string, number>, second: ReadonlyMap<string, number>): Pair[] {
  return [...first].flatMap(([item, before]) => {
    const after = second.get(item);
    return after === undefined ? [] : { group: item, item, first: before, second: after };
  });
}

export function gainIn(pairs: readonly Pair[]): Gain {
  const { difference, p } = pairedDifference(pairs);
  return { items: pairs.length, difference, p };
}

export function pairedScores(first: readonly Mark[], second: readonly Mark[], over: Counted): Pair[] {
  return listPairs(collectScores(first, over), collectScores(second, over));
}

export function measureGain(first: readonly Mark[], second: readonly Mark[], over: Counted): Gain {
  return gainIn(pairedScores(first, second, over));
}

/** The one-sided p of a rise. */
export function chanceOfRise({ difference, p }: Gain): number {
  return (difference.value ?? 0) > 0 ? p / 2 : 1;
}

/**
 * Right answers among all replies, so that declining the hard items doesn't raise it. The requests that
 * fail may be the hard ones too, as with a time limit, so the interval allows for all of them being misses.
 */
export function achieved(marks: readonly Mark[]): Rate {
  const rateOver = (over: Counted): Rate =>
    groupedRate(Array.from(byItem(marks, over).values(), (rights) => ({ k: sum(rights), n: rights.length })));
  const replies = rateOver(OVER.replies);
  return replies.low === null
    ? replies
    : { ...replies, low: Math.min(replies.low, rateOver(outcomes).low ?? 0) };
}
