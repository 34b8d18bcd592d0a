import { groupBy } from "../input/group-by.js";
import type { Attempt } from "./attempt.js";

/** How many more attempts the evals behind these should have had. Give all of an eval's, each retried one once. */
export function countAbsent(attempts: readonly Pick<Attempt, "planned">[]): number {
  const evals = groupBy(
    attempts.flatMap(({ planned }) => planned ?? []),
    ({ run }) => run,
  );
  return [...evals.values()].reduce(
    (total, some) =>
      total + Math.max(0, some.reduce((most, one) => Math.max(most, one.attempts), 0) - some.length),
    0,
  );
}
