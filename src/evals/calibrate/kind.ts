import { defineKind } from "../../engine/run-kind.js";
import { calibrateLifeCycle } from "./calibrate.js";
import { calibrateDocument } from "./document.js";

export const kind = defineKind(calibrateLifeCycle, {
  document: calibrateDocument,
  title: "Calibration",
});
