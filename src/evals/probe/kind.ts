import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { probeDocument } from "./document.js";
import { probeStudy } from "./probe.js";

export const kind = defineKind(studyLifeCycle(probeStudy), {
  document: probeDocument,
  measure: measureStudy,
  title: "Framings",
  records: answerRecords,
});
