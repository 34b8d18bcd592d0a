import { RunStopped } from "../runner/run-stopped.js";
import type { Ending } from "../transcript/transcript.js";

const MOST_ERRORS = 8;

/** A worker on which nothing works is the fastest of all, and would turn most of a run into errors. So it stops. */
export function unlessAllFail<Job, Result>(
  run: (job: Job, signal: AbortSignal) => Promise<Result>,
  endingOf: (result: Result) => Ending | undefined,
): typeof run {
  let errors = 0;
  let hasWorked = false;
  return async (job, signal) => {
    const result = await run(job, signal);
    const ending = endingOf(result);
    hasWorked ||= ending?.reason !== "error";
    if (hasWorked || ++errors < MOST_ERRORS) return result;
    throw new RunStopped(
      "provider",
      `Its first ${MOST_ERRORS} jobs all ended in an error. (${ending?.detail})`,
    );
  };
}
