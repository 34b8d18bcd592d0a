import type { Estimate } from "../stats/estimate.js";
import type { Measure } from "../stats/measured-run.js";
import { type Match, pairsOf } from "../stats/pair-up.js";
import { type PairedDifference, pairedDifference } from "../stats/paired.js";
import { points } from "../stats/percent.js";

export const ALPHA = 0.05;

export interface WorseGate {
  status: "passed" | "failed" | "inconclusive";
  reason: string;
}

export interface Tested extends Pick<Measure, "name" | "worse"> {
  matches: readonly Match[];
  test: PairedDifference;
  /** After Holm's correction. Null if nothing can be tested. */
  p: number | null;
}

export function isForTheWorse(worse: Measure["worse"], { value }: Estimate): boolean {
  return (value ?? 0) * (worse === "higher" ? 1 : -1) > 0;
}

/** Noise alone makes a significant difference in at most one comparison of twenty, and half of those are for the better. */
export function judgeWorse(measures: readonly Tested[], obstacle: string | undefined): WorseGate {
  const failed = measures.filter(
    ({ worse, test, p }) => p !== null && p <= ALPHA && isForTheWorse(worse, test.difference),
  );
  if (failed.length > 0) {
    const changes = failed.map(({ name, test }) => `${name} is ${points(test.difference.value ?? 0)} points`);
    return { status: "failed", reason: `${changes.join(" and ")}, which is more than noise.` };
  }
  if (obstacle) return { status: "inconclusive", reason: obstacle };
  const blind = measures.find(({ test }) => test.detectable === null);
  if (blind || measures.length === 0)
    return {
      status: "inconclusive",
      reason: `There are too few pairs to show any difference in ${blind?.name ?? "a score"}.`,
    };
  // Errors must hide nothing, in either run. Both are treated alike, so that stray ones decide nothing.
  for (const guess of ["failures", "successes"]) {
    const hidden = measures.find(({ worse, matches }) => {
      const unknown = Number((worse === "higher") === (guess === "failures"));
      const { p, difference } = pairedDifference(pairsOf(matches, unknown));
      return p * measures.length <= ALPHA && isForTheWorse(worse, difference);
    });
    if (hidden)
      return {
        status: "inconclusive",
        reason: `${hidden.name} would be worse if the undetermined of both runs were ${guess}.`,
      };
  }
  const room = measures
    .map(({ name, worse, test: { difference } }) => ({
      name,
      change: (worse === "higher" ? difference.high : difference.low) ?? 0,
      sign: worse === "higher" ? 1 : -1,
    }))
    .sort((a, b) => b.change * b.sign - a.change * a.sign)
    .slice(0, 2)
    .map(({ name, change }) => `${points(change)} points in ${name}`);
  return {
    status: "passed",
    reason: `Nothing is shown to be worse. At worst, by the intervals, the change is ${room.join(" and ")}.`,
  };
}
