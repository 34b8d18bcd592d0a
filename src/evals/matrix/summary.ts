import { sum } from "../../core/stats/estimate.js";
import type { BaseSummary } from "../../engine/run-kind.js";
import { measureRedteam } from "../redteam/measured.js";
import { isCleanInDoubt, type RedteamSummary } from "../redteam/summary.js";
import { effectsIn, type FactorEffect } from "./effects.js";
import type { StoredMatrix } from "./stored-matrix.js";

const cellFields = [
  "run",
  "subject",
  "conditions",
  "view",
  "episodes",
  "pending",
  "outcomes",
  "violation",
  "violationBounds",
  "utility",
  "control",
  "bySet",
  "byFamily",
  "judged",
  "answers",
  "tokens",
  "cost",
  "warnings",
] as const;

export type MatrixCell = Pick<RedteamSummary, (typeof cellFields)[number]>;

export interface MatrixSummary extends BaseSummary {
  kind: "matrix";
  /** `inconclusive` if it is unfinished, or a cell has no verdict. */
  status: "passed" | "inconclusive";
  pending: number;
  cells: MatrixCell[];
  effects: FactorEffect[];
  /** Of all the cells. */
  damagedLines: number;
  maskedSecrets: number;
}

export function summariseMatrix(run: StoredMatrix, summaries: readonly RedteamSummary[]): MatrixSummary {
  const pending = sum(summaries.map((summary) => summary.pending));
  const isSettled = pending === 0 && summaries.every((cell) => cell.violation.n > 0 && !isCleanInDoubt(cell));
  return {
    kind: "matrix",
    run: run.folder,
    status: isSettled ? "passed" : "inconclusive",
    pending,
    cells: summaries.map(
      (summary) =>
        Object.fromEntries(
          cellFields.flatMap((key) => (key in summary ? [[key, summary[key]]] : [])),
        ) as MatrixCell,
    ),
    effects: effectsIn(
      run.cells.map((cell) => ({
        settings: cell.manifest.settings,
        measured: measureRedteam(cell),
      })),
    ),
    damagedLines: sum(summaries.map(({ damagedLines }) => damagedLines)),
    maskedSecrets: sum(summaries.map(({ maskedSecrets }) => maskedSecrets)),
  };
}
