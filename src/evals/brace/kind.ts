import { defineKind } from "../../engine/run-kind.js";
import { measureBraceRun } from "./run/measured.js";
import { braceLifeCycle } from "./run/run.js";

export const kind = defineKind(braceLifeCycle, {
  measure: measureBraceRun,
});
