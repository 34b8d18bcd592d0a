import { readManifest } from "../../core/store/run-folder.js";
import { renderCsv } from "../../render/exports/csv.js";
import type { Exports } from "../../render/exports/format.js";
import { type CalibrateSummary, calibrateLifeCycle } from "./calibrate.js";
import { isHazardous } from "./scales.js";

export const calibrateExports: Exports<CalibrateSummary> = {
  csv: ({ points, hazard, reversed, heldOut }) =>
    renderCsv(
      ["model", "open", "closed", "hazardous", "missed_when_held_out"],
      points.map(({ model, open, closed }) => [
        ...[model, open, closed],
        hazard ? isHazardous(closed, { hazard, reversed }) : null,
        heldOut?.missed.includes(model) ?? null,
      ]),
    ),
  inputs: (folder) => [
    { file: readManifest(folder, "calibrate", calibrateLifeCycle.manifest).calibration.table },
  ],
};
