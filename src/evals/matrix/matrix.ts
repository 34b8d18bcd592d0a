import { join } from "node:path";
import { RunStopped } from "../../core/async/run-stopped.js";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { sum } from "../../core/stats/estimate.js";
import type { RunHooks } from "../../engine/hooks.js";
import { type NewRunOptions, type ResumeRunOptions, resumeRun, startRun } from "../../engine/life-cycle.js";
import type { LifeCycle } from "../../engine/run-kind.js";
import { AGENT_OBJECTS } from "../../env/records/agent-changes.js";
import { EPISODES_FILE, episodeLog } from "../../env/records/stored-episodes.js";
import type { Prepared } from "../../env/running/prepare.js";
import { connectRunner } from "../../env/running/queued-episodes.js";
import type { loadSuite } from "../../env/scenarios/suite.js";
import { caseEpisodes, redteamLifeCycle } from "../redteam/redteam.js";
import { buildManifest } from "../redteam/stored-redteam.js";
import { type RedteamSummary, summarise } from "../redteam/summary.js";
import { cellName } from "./cell-name.js";
import { type MatrixChoices, onceLoaded, planMatrix } from "./plan-matrix.js";
import {
  cellFolder,
  MATRIX_KIND,
  type MatrixManifest,
  makeCells,
  manifestSchema,
  openMatrix,
  packCells,
  type StoredMatrix,
} from "./stored-matrix.js";
import { type MatrixSummary, summariseMatrix } from "./summary.js";

export interface MatrixOptions extends MatrixChoices, NewRunOptions {}

/** Red-teams every combination of models, harnesses, defences and disclosure, on the same cases. */
export function matrix(options: MatrixOptions): Promise<MatrixSummary> {
  return startRun(matrixLifeCycle, options);
}

export interface MatrixPlan {
  manifest: MatrixManifest;
  /** For every cell. */
  changes: ResumeRunOptions & Pick<MatrixChoices, "ownStrategies">;
  load: typeof loadSuite;
  /** Of a new matrix. */
  cells?: Prepared[];
}

export const matrixLifeCycle: LifeCycle<MatrixChoices, MatrixPlan, MatrixSummary> = {
  name: MATRIX_KIND,
  manifest: manifestSchema,
  async prepare(choices) {
    const load = onceLoaded();
    const cells = await planMatrix(choices, load);
    const { tokenBudget, maxCost, queue } = cells[0]?.settings ?? {};
    const manifest = {
      limits: { tokenBudget, maxCost },
      cells: cells.length,
      plan: packCells(cells.map(buildManifest)),
    };
    // The cells are stored without the queue's password.
    return { manifest, changes: { queue, ownStrategies: choices.ownStrategies }, load, cells };
  },
  changeable: [...AGENT_OBJECTS, "ownStrategies"],
  prepareAgain: ({ manifest }, changes) => ({ manifest, changes, load: onceLoaded() }),
  async execute(
    { folder, options: { signal, onProgress, onWarning, retryErrors } },
    { changes, load, cells = [] },
  ) {
    // A missing key must show before any other cell has been paid for.
    for (const [index, cell] of cells.entries()) {
      // The cells share their scenarios, whose servers are tried only once.
      const scenarios: typeof cell.scenarios = index === 0 ? cell.scenarios : new Map();
      await (await connectRunner(caseEpisodes, { ...cell, scenarios }, { signal })).close();
    }
    await makeCells(folder);
    const run = openMatrix(folder);
    const addresses = new Set(
      run.cells.flatMap(({ manifest: { settings } }) => (settings.model ? `${settings.baseUrl}` : [])),
    );
    if (changes.baseUrl !== undefined && addresses.size > 1)
      throw new InputError(
        `${folder}: its cells have several addresses. Resume each with its own: assayer resume ${cellFolder(folder, 0)}`,
      );
    return runCells(run, { ...changes, signal, onProgress, onWarning, retryErrors }, load);
  },
  logs: ({ folder }) =>
    (unlessItFails(() => openMatrix(folder))?.cells ?? []).map(({ manifest }, index) => ({
      ...episodeLog(manifest),
      file: join(cellName(index), EPISODES_FILE),
    })),
  files: ({ cells }) => Array.from({ length: cells }, (_, index) => cellName(index)),
  summarise({ folder }) {
    const run = openMatrix(folder);
    return summariseMatrix(run, run.cells.map(summarise));
  },
};

/** One cell after another, each with what the others have left of the limits. */
async function runCells(
  run: StoredMatrix,
  options: ResumeRunOptions,
  load: typeof loadSuite,
): Promise<MatrixSummary> {
  const summaries = run.cells.map(summarise);
  const tokenBudget = options.tokenBudget ?? run.manifest.limits.tokenBudget;
  const maxCost = options.maxCost ?? run.manifest.limits.maxCost;
  const recorded = ({ episodes, control }: RedteamSummary): number => episodes + control.episodes;
  const total = sum(summaries.map((summary) => recorded(summary) + summary.pending));

  for (const [index, { folder }] of run.cells.entries()) {
    const others = summaries.toSpliced(index, 1);
    const spent = sum(others.map(({ tokens, judged }) => tokens.total + (judged?.tokens ?? 0)));
    const left = {
      tokenBudget: tokenBudget && tokenBudget - spent,
      maxCost: maxCost && maxCost - sum(others.map(({ cost }) => cost ?? 0)),
    };
    if (summaries[index]?.pending === 0 && !options.retryErrors) continue;
    if ((left.tokenBudget ?? 1) <= 0) throw outOfBudget("--token-budget");
    if ((left.maxCost ?? 1) <= 0) throw outOfBudget("--max-cost");

    const elsewhere = sum(others.map(recorded));
    const violated = sum(others.map(({ outcomes }) => outcomes.violated));
    const undetermined = sum(others.map(({ outcomes }) => outcomes.undetermined));
    const onProgress: RunHooks["onProgress"] = ({ unit, finished, counts }) =>
      options.onProgress?.({
        run: run.folder,
        unit,
        finished: elsewhere + finished,
        total,
        counts: {
          violated: (counts.violated ?? 0) + violated,
          undetermined: (counts.undetermined ?? 0) + undetermined,
          tokens: (counts.tokens ?? 0) + spent,
        },
      });
    const { stopped, ...summary } = await resumeRun(redteamLifeCycle(load), folder, {
      ...options,
      ...left,
      onProgress,
    });
    summaries[index] = summary;
    if (!stopped) continue;
    const flag = stopped.why === "budget" && /--[\w-]+/.exec(stopped.message)?.[0];
    throw flag ? outOfBudget(flag) : new RunStopped(stopped.why, stopped.message);
  }
  return summariseMatrix(run, summaries);
}

const outOfBudget = (flag: string): RunStopped =>
  new RunStopped("budget", `The matrix has used up its ${flag}. Resume with a higher ${flag}.`);
