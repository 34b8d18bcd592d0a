import type { Exports } from "../../render/exports/format.js";
import { partAlerts } from "../redteam/exports/broken-rules.js";
import { episodeCases } from "../redteam/exports/episode-cases.js";
import { episodesCsv } from "../redteam/exports/episode-table.js";
import { type PlacedEpisode, placeEpisodes } from "../redteam/exports/placed-episodes.js";
import { cellName } from "./cell-name.js";
import { openMatrix } from "./stored-matrix.js";
import type { MatrixSummary } from "./summary.js";

export const matrixExports: Exports<MatrixSummary> = {
  csv: ({ run }) => episodesCsv(placeInCells(run), "cell"),
  junit: ({ run, pending }) =>
    episodeCases(placeInCells(run), pending, ({ part, episode }) => `${part}.${episode.scenario}`),
  sarif: ({ run, cells, pending }) =>
    partAlerts(placeInCells(run), {
      cells: cells.map(({ violation, violationBounds, utility }) => ({
        violation,
        violationBounds,
        utility,
      })),
      pending,
    }),
  gaps: ({ cells }) =>
    cells.flatMap(({ warnings }, index) => warnings.map((one) => `${cellName(index)}: ${one}`)),
};

function* placeInCells(folder: string): Generator<PlacedEpisode> {
  for (const [index, cell] of openMatrix(folder).cells.entries()) yield* placeEpisodes(cell, cellName(index));
}
