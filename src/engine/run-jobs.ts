import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { interruption } from "../core/async/run-stopped.js";

export interface RunnerOptions<Job, Result> {
  jobs: Iterable<Job>;
  concurrency: number;
  run(job: Job, signal: AbortSignal): Promise<Result>;
  /** Called once for each job that finishes. */
  record(result: Result): void;
  /** Whether another job may start beside those running. With none running it must say yes, or throw. */
  admit?(): boolean;
  signal?: AbortSignal;
}

// Each turn of the event loop has a cost. But many requests sent at once come back at once, and wait on each other.
const STARTS_A_TURN = 8;

/**
 * Runs jobs until all are recorded or something throws. Jobs under way at that point are dropped
 * unrecorded, so that resuming runs them whole.
 */
export async function runJobs<Job, Result>(options: RunnerOptions<Job, Result>): Promise<void> {
  const { jobs, concurrency, run, record, admit = () => true } = options;
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const interrupt = (): void => stop.abort(interruption());
  options.signal?.addEventListener("abort", interrupt);
  if (options.signal?.aborted) interrupt();

  let running = 0;
  let leftThisTurn = 0;
  let onSettled = (): void => undefined;
  const oneSettles = (): Promise<void> =>
    new Promise((resolve) => {
      onSettled = resolve;
    });
  const start = async (job: Job): Promise<void> => {
    running++;
    try {
      const result = await run(job, stop.signal);
      if (!stop.signal.aborted) record(result);
    } catch (error) {
      stop.abort(error);
    }
    running--;
    onSettled();
  };

  try {
    for (const job of jobs) {
      // Jobs that never wait would otherwise keep signals and timers from being heard.
      if (--leftThisTurn <= 0) {
        await nextTurn();
        leftThisTurn = running > 0 ? STARTS_A_TURN : 1;
      }
      while (!stop.signal.aborted && (running >= concurrency || !admit())) await oneSettles();
      if (stop.signal.aborted) break;
      void start(job);
    }
  } catch (error) {
    stop.abort(error);
  }
  while (running > 0) await oneSettles();
  options.signal?.removeEventListener("abort", interrupt);
  stop.signal.throwIfAborted();
}
