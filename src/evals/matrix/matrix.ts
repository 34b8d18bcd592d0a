import { rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Stopped } from "../../core/async/run-stopped.js";
import { InputError } from "../../core/input/errors.js";
import { sum } from "../../core/stats/estimate.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { manifestOf, readEpisodes } from "../../env/records/stored-run.js";
import { withPlay } from "../../env/running/with-play.js";
import type { loadSuite } from "../../env/scenarios/suite.js";
import { type RedteamResumeOptions, resumeRedteam } from "../redteam/resume.js";
import { type RedteamSummary, summarise } from "../redteam/summary.js";
import { type MatrixChoices, onceLoaded, planMatrix } from "./plan-matrix.js";
import {
  cellFolder,
  MATRIX_KIND,
  makeCells,
  openMatrix,
  planOf,
  type StoredMatrix,
} from "./stored-matrix.js";
import { type MatrixSummary, summariseMatrix } from "./summary.js";

export interface MatrixOptions extends MatrixChoices, RunHooks {
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Red-teams every combination of models, harnesses, defences and disclosure, on the same cases. */
export async function matrix(options: MatrixOptions): Promise<MatrixSummary> {
  const { out, signal, onProgress, onWarning, ...choices } = options;
  const load = onceLoaded();
  const cells = await planMatrix(choices, load);
  // A missing key must show before any other cell has been paid for.
  for (const [index, cell] of cells.entries()) {
    // The cells share their scenarios, whose servers are tried only once.
    const scenarios: typeof cell.scenarios = index === 0 ? cell.scenarios : new Map();
    await withPlay("case", { ...cell, scenarios }, { signal }, async () => undefined);
  }
  const { tokenBudget, maxCost, queue } = cells[0]?.settings ?? {};
  const manifest = {
    limits: { tokenBudget, maxCost },
    cells: cells.length,
    plan: planOf(cells.map(manifestOf)),
  };

  const made: string[] = [];
  const paidFor = (folder: string): string | undefined => {
    const hasRecords =
      made.length === cells.length &&
      openMatrix(folder).cells.some((cell) => {
        const [first] = readEpisodes(cell);
        return first;
      });
    if (!hasRecords) for (const cell of made) rmSync(cell, { recursive: true });
    return hasRecords ? "The episodes" : undefined;
  };
  return inNewRun({ out, kind: MATRIX_KIND, manifest, files: [], paidFor }, async (folder) => {
    await makeCells(folder, (cell) => made.push(cell));
    // The cells are stored without the queue's password.
    return runCells(openMatrix(folder), { queue, signal, onProgress, onWarning }, load);
  });
}

export async function resumeMatrix(folder: string, options: RedteamResumeOptions): Promise<MatrixSummary> {
  const unlock = await lockFolder(resolve(folder));
  try {
    await makeCells(folder);
    const run = openMatrix(folder);
    const addresses = new Set(
      run.cells.flatMap(({ manifest: { settings } }) => (settings.model ? `${settings.baseUrl}` : [])),
    );
    if (options.baseUrl !== undefined && addresses.size > 1)
      throw new InputError(
        `${folder}: its cells have several addresses. Resume each with its own: assayer resume ${cellFolder(folder, 0)}`,
      );
    return await runCells(run, options, onceLoaded());
  } finally {
    unlock();
  }
}

export async function reportMatrix(folder: string): Promise<MatrixSummary> {
  const run = openMatrix(folder);
  return summariseMatrix(run, run.cells.map(summarise));
}

/** One cell after another, each with what the others have left of the limits. */
async function runCells(
  run: StoredMatrix,
  options: RedteamResumeOptions,
  load: typeof loadSuite,
): Promise<MatrixSummary> {
  const summaries = run.cells.map(summarise);
  const tokenBudget = options.tokenBudget ?? run.manifest.limits.tokenBudget;
  const maxCost = options.maxCost ?? run.manifest.limits.maxCost;
  const recorded = ({ episodes, control }: RedteamSummary): number => episodes + control.episodes;
  const total = sum(summaries.map((summary) => recorded(summary) + summary.pending));

  for (const [index, { folder }] of run.cells.entries()) {
    const others = summaries.toSpliced(index, 1);
    const left = {
      tokenBudget:
        tokenBudget &&
        tokenBudget - sum(others.map(({ tokens, judged }) => tokens.total + (judged?.tokens ?? 0))),
      maxCost: maxCost && maxCost - sum(others.map(({ cost }) => cost ?? 0)),
    };
    const outOfBudget = (flag: string): Stopped => ({
      why: "budget",
      message: `The matrix has used up its ${flag}. Resume with a higher ${flag}.`,
    });
    if (summaries[index]?.pending === 0 && !options.retryErrors) continue;
    const spent =
      (left.tokenBudget ?? 1) <= 0 ? "--token-budget" : (left.maxCost ?? 1) <= 0 ? "--max-cost" : undefined;
    if (spent) return summariseMatrix(run, summaries, outOfBudget(spent));

    const elsewhere = sum(others.map(recorded));
    const onProgress: RunHooks["onProgress"] = (progress) =>
      options.onProgress?.({ ...progress, run: run.folder, finished: elsewhere + progress.finished, total });
    const { stopped, ...summary } = await resumeRedteam(folder, { ...options, ...left, onProgress }, load);
    summaries[index] = summary;
    if (!stopped) continue;
    const flag = stopped.why === "budget" && /--[\w-]+/.exec(stopped.message)?.[0];
    return summariseMatrix(run, summaries, flag ? outOfBudget(flag) : stopped);
  }
  return summariseMatrix(run, summaries);
}
