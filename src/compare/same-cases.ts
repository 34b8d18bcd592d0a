import { groupBy } from "../core/input/group-by.js";
import { mean, sum } from "../core/stats/estimate.js";
import { holm } from "../core/stats/holm.js";
import type { Measure, Observation } from "../core/stats/measured-run.js";
import { itemKey } from "../core/stats/pair-up.js";
import type { Count } from "../core/stats/rate.js";
import type { Sides } from "../core/stats/relabel.js";
import { type CaseValues, riseTest } from "../core/stats/rise.js";

export const ALPHA = 0.05;

/** One thing that must not get worse, on the cases that both runs have. */
export interface Check extends Pick<Measure, "name" | "worse" | "isAttempt"> {
  /** It is one rule, say, and not a whole gated measure. */
  isPart: boolean;
  cases: SharedCase[];
}

interface SharedCase extends Sides<number | null> {
  key: string;
  isAimed: boolean;
}

interface KnownCase extends CaseValues {
  key: string;
}

export interface TestedCheck extends Check {
  /** The cases with a value in both runs, turned so that higher is worse. */
  known: KnownCase[];
  /** Before any correction. */
  ownP: number;
  p: number;
}

/** Stands in for the undetermined. 1 is a failure. */
export interface Guess {
  value: 0 | 1;
  isForHarmOnly?: boolean;
}

/** Every repeat counts, even where one run has more of them. */
export function sharedCases(first: readonly Observation[], second: readonly Observation[]): SharedCase[] {
  const others = groupBy(second, itemKey);
  const valuesOf = (some: readonly Observation[]): (number | null)[] =>
    some.toSorted((a, b) => a.repeat - b.repeat).map(({ value }) => value);
  return [...groupBy(first, itemKey)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, repeats]) => {
      const other = others.get(key);
      return other
        ? { key, first: valuesOf(repeats), second: valuesOf(other), isAimed: repeats[0].isAimed ?? false }
        : [];
    });
}

/**
 * Tests each check for a change for the worse.
 * The whole measures and the parts each get half of the level, so that many rules don't hide a small rise in all of them.
 */
export function testChecks(checks: readonly Check[], guess?: Guess): TestedCheck[] {
  const families = [...groupBy(checks, ({ isPart }) => isPart).values()].map((family) =>
    family.map((check) => {
      const known = knownValues(
        check,
        guess?.isForHarmOnly && check.worse === "lower" ? undefined : guess?.value,
      );
      return { check, known, ...riseTest(known) };
    }),
  );
  return families.flatMap((family) => {
    const adjusted = holm(
      family.map(({ p }) => p),
      family.map(({ leastP }) => leastP),
    );
    return family.map(({ check, known, p }, index) => ({
      ...check,
      known,
      ownP: p,
      p: Math.min(1, families.length * (adjusted[index] ?? 1)),
    }));
  });
}

/** The names of the whole measures that are better by more than noise. */
export function findBetter(checks: readonly Check[]): string[] {
  const reversed = checks
    .filter(({ isPart }) => !isPart)
    .map((check): Check => ({ ...check, worse: check.worse === "higher" ? "lower" : "higher" }));
  return testChecks(reversed).flatMap(({ name, p }) => (p <= ALPHA ? name : []));
}

function knownValues({ cases, worse }: Check, guess: number | undefined): KnownCase[] {
  const turned = (values: readonly (number | null)[]): number[] =>
    values.flatMap((value) => (value === null ? (guess ?? []) : worse === "higher" ? value : 1 - value));
  return cases
    .map(({ key, first, second }) => ({ key, first: turned(first), second: turned(second) }))
    .filter(({ first, second }) => first.length > 0 && second.length > 0);
}

/** One of the gate's tests, as it is reported. */
export interface CaseTest {
  name: string;
  /** Over the shared cases that have a value in both runs. `k` is a sum of scores, where there is partial credit. */
  first: Count;
  second: Count;
  /** The second minus the first, as a mean over those cases. */
  difference: number;
  /** Of a change for the worse, corrected for the other tests. */
  p: number;
  isWorse: boolean;
  /** By the same test the other way round, which only the gated measures are given. */
  isBetter: boolean;
}

export function reportTest({ name, worse, known, p }: TestedCheck, isBetter = false): CaseTest {
  const count = (side: "first" | "second"): Count => {
    const values = known.flatMap((one) => one[side]);
    return { k: sum(worse === "higher" ? values : values.map((value) => 1 - value)), n: values.length };
  };
  const rise = meanRise(known);
  return {
    name,
    first: count("first"),
    second: count("second"),
    difference: worse === "higher" ? rise : 0 - rise,
    p,
    isWorse: p <= ALPHA,
    isBetter,
  };
}

export function meanRise(cases: readonly CaseValues[]): number {
  return cases.length === 0 ? 0 : mean(cases.map(({ first, second }) => mean(second) - mean(first)));
}
