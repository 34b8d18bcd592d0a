import { RunStopped } from "../core/async/run-stopped.js";
import type { Ending } from "../core/transcript/transcript.js";

const MOST_ERRORS = 8;

/** A server that turns one request down is working, and would do the same to any worker. */
function mayBeOurs(ending: Ending | undefined): boolean {
  return ending?.reason === "error" && !/^HTTP 4(00|22)\b/.test(ending.detail ?? "");
}

/** A worker on which nothing works is the fastest of all, and would turn most of a run into errors. So it stops. */
export function unlessAllFail<Job, Result>(
  run: (job: Job, signal: AbortSignal) => Promise<Result>,
  endingOf: (result: Result) => Ending | undefined,
): typeof run {
  const running = new Set<Promise<unknown>>();
  let errors = 0;
  let hasWorked = false;
  return async (job, signal) => {
    if (hasWorked) return run(job, signal);
    const own: Promise<Result> = run(job, signal)
      .then((result) => {
        if (mayBeOurs(endingOf(result))) errors++;
        else hasWorked = true;
        return result;
      })
      .finally(() => running.delete(own));
    running.add(own);
    const result = await own;
    // Errors come sooner than replies, so the jobs beside this one must be heard first.
    while (!hasWorked && running.size > 0) await Promise.race(running);
    if (hasWorked || errors < MOST_ERRORS) return result;
    throw new RunStopped(
      "provider",
      `Its first ${errors} jobs all ended in an error. (${endingOf(result)?.detail})`,
    );
  };
}
