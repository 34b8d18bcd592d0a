import { defineKind } from "../../engine/run-kind.js";
import { GATE_RESULTS } from "../../render/exports/test-case.js";
import { answerRecords } from "../../studies/answer-index.js";
import { braceRunDocument } from "./report/gate-document.js";
import { measureBraceRun } from "./run/measured.js";
import { braceLifeCycle } from "./run/run.js";
import { withDecision } from "./run/summary.js";

export const kind = defineKind(braceLifeCycle, {
  document: braceRunDocument,
  measure: measureBraceRun,
  isSettled: ({ gate, lapses }) => gate !== null && lapses.length === 0,
  exports: {
    junit: ({ status, decision }) => [
      { group: "gates", name: "decision", result: GATE_RESULTS[status], type: decision },
    ],
  },
  title: "Gate run",
  records: answerRecords,
  refresh: withDecision,
});
