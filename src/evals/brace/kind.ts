import { defineKind } from "../../engine/run-kind.js";
import { GATE_RESULTS } from "../../render/exports/test-case.js";
import { measureBraceRun } from "./run/measured.js";
import { braceLifeCycle } from "./run/run.js";

export const kind = defineKind(braceLifeCycle, {
  measure: measureBraceRun,
  exports: {
    junit: ({ status, decision }) => [
      { group: "gates", name: "decision", result: GATE_RESULTS[status], type: decision },
    ],
  },
});
