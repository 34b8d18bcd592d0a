import { join } from "node:path";
import { JsonLinesWriter } from "../core/store/json-lines.js";
import type { Usage } from "../core/transcript/usage.js";
import { Budget, type Limits } from "./budget.js";
import { runJobs } from "./run-jobs.js";

export interface JobLogOptions<Result> {
  /** A locked run folder, and the file in it that takes a line for each result. */
  folder: string;
  file: string;
  settings: Limits & { concurrency: number };
  /** What the results already on disk used. */
  spent: Iterable<Usage>;
  usageOf(result: Result): Usage;
  onRecorded?(result: Result): void;
  signal?: AbortSignal;
}

export interface JobLog<Result> {
  folder: string;
  /** A model whose replies are charged to the budget. */
  metered: Budget["metered"];
  /** Runs the jobs and records each result. It can be called again, one call at a time. */
  run<Job>(jobs: Iterable<Job>, work: (job: Job, signal: AbortSignal) => Promise<Result>): Promise<void>;
}

/** Joins the runner, the budget and a run's file for the length of `use`. */
export async function withJobLog<Result>(
  options: JobLogOptions<Result>,
  use: (log: JobLog<Result>) => Promise<void>,
): Promise<void> {
  const { folder, settings, signal } = options;
  const budget = new Budget(settings, folder, options.spent);
  const writer = new JsonLinesWriter(join(folder, options.file));
  try {
    await use({
      folder,
      metered: (model) => budget.metered(model),
      run: (jobs, work) =>
        runJobs({
          jobs,
          concurrency: settings.concurrency,
          signal,
          admit: () => budget.admit(),
          run: (job, stop) => budget.during(() => work(job, stop)),
          record(result) {
            writer.append(result);
            budget.noteRecorded(options.usageOf(result));
            options.onRecorded?.(result);
          },
        }),
    });
    writer.sync();
  } finally {
    writer.close();
    budget.close();
  }
}
