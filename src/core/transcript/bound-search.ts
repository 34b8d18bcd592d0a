import { runWithin, TimeoutError } from "../input/run-within.js";
import { SURELY_QUICK, stepBound } from "../input/step-bound.js";

const SECONDS = 5;
export const TIMED_OUT = `the pattern ran for over ${SECONDS} s on a transcript. Avoid a repeat inside a repeat, such as (a+)*`;

/** Gives a function that runs a search for a user's pattern in texts of these lengths, or throws a `TimeoutError`. */
export function boundSearch(pattern: string): <T>(lengths: readonly number[], search: () => T) => T {
  const mostSteps = stepBound(pattern);
  return (lengths, search) => {
    // A timer starts a thread, which costs more than most searches.
    if (lengths.reduce((sum, length) => sum + mostSteps(length), 0) <= SURELY_QUICK) return search();
    try {
      return runWithin(SECONDS, search);
    } catch (error) {
      throw error instanceof TimeoutError ? new TimeoutError(TIMED_OUT) : error;
    }
  };
}
