import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { benchLifeCycle } from "./bench.js";
import { benchDocument } from "./document.js";
import { benchExports } from "./exports.js";
import { measureBench } from "./measured.js";

export const kind = defineKind(benchLifeCycle, {
  document: benchDocument,
  measure: measureBench,
  exports: benchExports,
  title: "Benchmark",
  records: { ...answerRecords, listsItems: true },
});
