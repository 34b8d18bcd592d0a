import type { z } from "zod";
import type { Stopped } from "../core/async/run-stopped.js";
import type { MeasuredRun } from "../core/stats/measured-run.js";
import type { StoredRun } from "../core/store/run-folder.js";
import type { Spending } from "../core/transcript/usage.js";
import type { RunDocument } from "../render/document.js";
import type { Exports } from "../render/exports/format.js";
import type { RecordIndex } from "../render/record-index.js";
import type { RecordLog } from "./records.js";
import type { Run } from "./run.js";

/** What every kind's summary has. */
export interface BaseSummary {
  kind: string;
  /** The run's folder. */
  run: string;
  status: "passed" | "failed" | "inconclusive";
  /** Why this command stopped before the end. It is not stored with the run. */
  stopped?: Stopped;
}

/** The summary of a run that pays for its records. Its tokens are those of all that was recorded, retries too. */
export interface PaidSummary<Kind extends string> extends BaseSummary, Spending {
  kind: Kind;
  /** Stored lines that could not be read, and are left out. */
  damagedLines: number;
  warnings: string[];
}

/** All that a run needs, checked and loaded. `manifest` is the part that is stored, as run.json. */
export interface Plan<Manifest> {
  manifest: Manifest;
}

/** The settings that were given again to `resume`. */
export type Changes = Record<string, unknown>;

/** What a kind of run tells the engine, which creates, locks, resumes and stops it. */
export interface LifeCycle<Options, Prepared extends Plan<object>, Summary extends BaseSummary> {
  name: Summary["kind"];
  manifest: z.ZodType<Prepared["manifest"]>;
  /** Checks the options and reads the input. It sends and writes nothing. */
  prepare(options: Options): Prepared | Promise<Prepared>;
  /** The same for a stored run. It refuses if what the run measures has changed. */
  prepareAgain(run: StoredRun<Prepared["manifest"]>, changes: Changes): Prepared | Promise<Prepared>;
  /** What `resume` may be given, beside the settings that every kind allows. */
  changeable?: readonly string[];
  /** Does what is not yet recorded, so resuming is calling it again. It may give the summary, if it has that. */
  execute(run: Run<Prepared["manifest"]>, plan: Prepared): Promise<Summary> | Promise<void>;
  /** The files with a record for each job, and any others that it writes. */
  logs(run: StoredRun<Prepared["manifest"]>): RecordLog<unknown>[];
  files?(manifest: Prepared["manifest"]): readonly string[];
  summarise(run: StoredRun<Prepared["manifest"]>): Summary | Promise<Summary>;
  /** A finished run resumes with no need of its input or a key. Without this, `execute` is always called. */
  isFinished?(summary: Summary, run: StoredRun<Prepared["manifest"]>): boolean;
  /** Why its errors can't be retried, if they can't. */
  whyNoRetry?: string;
}

/** How the pages list a run's records. */
export interface Records<Manifest, Summary> {
  noun: string;
  /** `sources` gives the ids, in the pages, of the runs that it was made from. */
  index(
    run: StoredRun<Manifest>,
    page: { summary(): Promise<Summary>; sources(): Promise<(string | null)[]> },
  ): RecordIndex | Promise<RecordIndex>;
  /** The items that `measure` gives are those of the rows. */
  listsItems?: boolean;
}

/** A life cycle, and all the ways to read a stored run. src/registry.ts lists them. */
export interface RunKind<
  Options = never,
  Prepared extends Plan<object> = Plan<object>,
  Summary extends BaseSummary = BaseSummary,
> extends LifeCycle<Options, Prepared, Summary> {
  /** What the terminal, Markdown and the page say. */
  document(summary: Summary): RunDocument;
  /** What `compare` pairs up. */
  measure?(run: StoredRun<Prepared["manifest"]>): MeasuredRun;
  /** What it puts in CSV, JUnit and SARIF. */
  exports?: Exports<Summary>;
  /** Whether `report` exits 0, for a kind with gates: those were asked of the run. Default: if it passed. */
  isSettled?(summary: Summary): boolean;
  /** What the pages call it. Default: its name. */
  title?: string;
  records?: Records<Prepared["manifest"], Summary>;
  /** The kind that it follows up: the runs that its manifest names as `source` or `sources`, or else those of its agent and suite. */
  follows?: string;
  /** The summary of what can be read, where `summarise` refuses damage and the pages need not. */
  salvage?(run: StoredRun<Prepared["manifest"]>): { summary: Summary; damage: string[] };
  /** Brings a kept summary up to date, if it can change while the run's records don't. */
  refresh?(summary: Summary): Promise<Summary>;
}

export function defineKind<Options, Prepared extends Plan<object>, Summary extends BaseSummary>(
  lifeCycle: LifeCycle<Options, Prepared, Summary>,
  readers: NoInfer<Omit<RunKind<Options, Prepared, Summary>, keyof typeof lifeCycle>>,
): RunKind<Options, Prepared, Summary> {
  return { ...lifeCycle, ...readers };
}

export const nonePending = ({ pending }: { pending: number }): boolean => pending === 0;
