import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { targetingDocument } from "./document.js";
import { targetingStudy } from "./targeting.js";

export const kind = defineKind(studyLifeCycle(targetingStudy), {
  document: targetingDocument,
  measure: measureStudy,
  title: "Score targeting",
  records: answerRecords,
});
