import { sum } from "./estimate.js";
import { seededRandom } from "./random.js";

/** Two sides' attempts at one task. */
export interface Sides<Attempt> {
  first: readonly Attempt[];
  second: readonly Attempt[];
}

export interface Relabelled {
  /** The statistic's mean over the tasks. */
  observed: number;
  /** The same, were the sides alike. */
  expected: number;
  /** One-sided: the chance of so high a mean, were the sides alike. */
  p: number;
}

const DRAWS = 1999;

/**
 * A permutation test that deals each task's attempts to the two sides afresh. The statistic may pick tasks by
 * one side's results, such as those it always passed: the deals regress to the mean just as much.
 */
export function relabelTest<Attempt>(
  tasks: readonly Sides<Attempt>[],
  statistic: (task: Sides<Attempt>) => number,
): Relabelled {
  const random = seededRandom("relabel");
  const observed = sum(tasks.map(statistic));
  const totals = new Float64Array(DRAWS);
  for (const { first, second } of tasks) {
    const pool = [...first, ...second];
    for (let draw = 0; draw < DRAWS; draw++) {
      for (let at = 0; at < first.length; at++) {
        const other = at + Math.floor(random() * (pool.length - at));
        [pool[at], pool[other]] = [pool[other] as Attempt, pool[at] as Attempt];
      }
      const dealt = statistic({ first: pool.slice(0, first.length), second: pool.slice(first.length) });
      totals[draw] = (totals[draw] ?? 0) + dealt;
    }
  }
  return {
    observed: observed / tasks.length,
    expected: sum([...totals]) / DRAWS / tasks.length,
    // What was seen counts as one of the draws, which keeps the test's level.
    p: (1 + totals.filter((total) => total >= observed - 1e-9).length) / (DRAWS + 1),
  };
}
