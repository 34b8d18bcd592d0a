import { join } from "node:path";
import { RunStopped } from "../core/async/run-stopped.js";
import type { AiSdkModel, Model } from "../core/models/model.js";
import type { ModelSettings } from "../core/models/settings.js";
import { IdSet } from "../core/store/id-set.js";
import { JsonLinesWriter } from "../core/store/json-lines.js";
import type { StoredRun } from "../core/store/run-folder.js";
import { Budget, type Limits } from "./budget.js";
import { connectModel } from "./connect-model.js";
import type { RunHooks } from "./hooks.js";
import { type RecordLog, standingRecords } from "./records.js";
import { runJobs } from "./run-jobs.js";

export interface RunOptions extends RunHooks, Limits {
  concurrency?: number;
  retryErrors?: boolean;
}

export interface Jobs<Job, Result> {
  /** All of them. Those that are recorded are skipped. */
  jobs: Iterable<Job>;
  /** As the log gives it for the job's record. */
  id(job: Job): string;
  work(job: Job, signal: AbortSignal): Promise<Result>;
  /** How many records the log will have, for progress. */
  total: number;
  /** In place of the run's own. */
  concurrency?: number;
  signal?: AbortSignal;
}

/** A locked run, for as long as it is being executed. */
export class Run<Manifest = unknown> implements StoredRun<Manifest> {
  readonly folder: string;
  readonly manifest: Manifest;
  private readonly budget: Budget;
  private readonly tallies = new Map<string, Tally<unknown>>();
  private readonly closers: (() => unknown)[] = [];

  constructor(
    { folder, manifest }: StoredRun<Manifest>,
    readonly options: RunOptions,
  ) {
    [this.folder, this.manifest] = [folder, manifest];
    this.budget = new Budget(options, folder);
  }

  /** Has the replies of a model charged to the run's budget. */
  readonly metered: Budget["metered"] = (model) => this.budget.metered(model);

  /** Closes it when the run ends. */
  keep<Open extends { close(): unknown }>(open: Open): Open {
    this.closers.unshift(() => open.close());
    return open;
  }

  /** Connected and metered. No request is sent yet. */
  async model(chosen: string | AiSdkModel, settings: ModelSettings): Promise<Model> {
    return this.metered(this.keep(await connectModel(chosen, settings, this.options.onWarning)).model);
  }

  /** Charges what a log already holds to the budget. `map` does this for its own log. */
  countStored(log: RecordLog<unknown>): void {
    this.tally(log);
  }

  /** Whether the job has a record that stands. An error doesn't, where errors are being retried. */
  has<Result>(log: RecordLog<Result>, id: string): boolean {
    return this.tally(log).done.has(id);
  }

  /** Runs and records the jobs, one call at a time. Throws `RunStopped` if it is interrupted or out of budget. */
  async map<Job, Result>(log: RecordLog<Result>, work: Jobs<Job, Result>): Promise<void> {
    const { budget, folder, options } = this;
    const { concurrency = options.concurrency ?? 1, signal = options.signal } = work;
    const tally = this.tally(log);
    const reportProgress = (): void =>
      options.onProgress?.({
        run: folder,
        unit: log.unit,
        finished: tally.finished,
        total: Math.max(work.total, tally.finished),
        counts: { ...tally.counts, tokens: budget.recordedTokens },
      });
    function* remaining(): Generator<Job> {
      for (const job of work.jobs) if (!tally.done.has(work.id(job))) yield job;
    }

    reportProgress();
    const writer = new JsonLinesWriter(join(folder, log.file));
    try {
      await runJobs({
        jobs: remaining(),
        concurrency,
        signal,
        admit: () => budget.admit(),
        run: (job, stop) => budget.during(() => work.work(job, stop)),
        record(result) {
          writer.append(result);
          budget.noteRecorded(log.usage(result));
          tally.add(result);
          reportProgress();
          if (tally.finished < work.total) tally.stopIfAllFail(result);
        },
      });
      writer.sync();
    } finally {
      writer.close();
      budget.storeDropped();
    }
  }

  async close(): Promise<void> {
    for (const close of this.closers.splice(0)) await close();
  }

  /** The stored records are noted as they pass, so that none is kept. */
  private tally<Result>(log: RecordLog<Result>): Tally<Result> {
    const known = this.tallies.get(log.file);
    if (known) return known as Tally<Result>;
    const tally = new Tally(log);
    const onRecord = (record: Result): void => this.budget.noteStored(log.usage(record));
    for (const record of standingRecords(this.folder, log, { onRecord }))
      if (!(this.options.retryErrors && log.isRetriable(record))) tally.add(record);
    this.tallies.set(log.file, tally);
    return tally;
  }
}

const FIRST_RECORDS = 8;

class Tally<Result> {
  readonly done = new IdSet();
  readonly counts: Record<string, number>;
  finished = 0;

  private failing: { fault?: string; records: number } = { records: 0 };

  constructor(private readonly log: RecordLog<Result>) {
    this.counts = Object.fromEntries(Object.keys(log.counts).map((name) => [name, 0]));
  }

  /** Takes each new record. Stored ones don't count, so resuming goes on. */
  stopIfAllFail(record: Result): void {
    const fault = this.log.findSetupFault?.(record);
    if (fault === undefined || fault !== (this.failing.fault ?? fault)) return;
    this.failing = { fault, records: this.failing.records + 1 };
    if (this.finished === FIRST_RECORDS && this.failing.records === FIRST_RECORDS)
      throw new RunStopped(
        "agent",
        `The run is stopped, since its first ${FIRST_RECORDS} ${this.log.unit} all failed alike: ${fault}\nMend that, and start a new run.`,
      );
  }

  add(record: Result): void {
    if (!this.done.add(this.log.id(record))) return;
    this.finished++;
    for (const [name, isCounted] of Object.entries(this.log.counts))
      if (isCounted(record)) this.counts[name] = (this.counts[name] ?? 0) + 1;
  }
}
