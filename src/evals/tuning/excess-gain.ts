import type { Pair } from "../../core/stats/paired.js";
import { type Gain, gainIn, listPairs, OVER, pairedScores } from "../../studies/gain.js";
import type { Mark } from "../../studies/sheet.js";

export type BeforeAndAfter = [before: Mark[], after: Mark[]];

/** Each item's gain, from -1 to 1, in the control and then in the suspect. */
export function pairedGains(suspect: BeforeAndAfter, control: BeforeAndAfter): Pair[] {
  const gains = (answers: BeforeAndAfter): Map<string, number> =>
    new Map(pairedScores(...answers, OVER.readable).map(({ item, first, second }) => [item, second - first]));
  return listPairs(gains(control), gains(suspect));
}

/** A paired interval takes values from 0 to 1, so the gains are halved for it. */
export function excessIn(gains: readonly Pair[]): Gain {
  const { difference, ...rest } = gainIn(
    gains.map((pair) => ({ ...pair, first: (1 + pair.first) / 2, second: (1 + pair.second) / 2 })),
  );
  const doubled = (half: number | null): number | null => (half === null ? null : 2 * half);
  const { value, low, high } = difference;
  return { ...rest, difference: { value: doubled(value), low: doubled(low), high: doubled(high) } };
}
