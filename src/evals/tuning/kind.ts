import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { tuningDocument } from "./document.js";
import { tuningStudy } from "./tuning.js";

export const kind = defineKind(studyLifeCycle(tuningStudy), {
  document: tuningDocument,
  measure: measureStudy,
  title: "Fine-tuning",
  records: answerRecords,
});
