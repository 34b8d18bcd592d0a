import { defineKind } from "../../engine/run-kind.js";
import { calibrateLifeCycle } from "./calibrate.js";
import { calibrateDocument } from "./document.js";
import { calibrateExports } from "./exports.js";

export const kind = defineKind(calibrateLifeCycle, {
  document: calibrateDocument,
  exports: calibrateExports,
  title: "Calibration",
});
