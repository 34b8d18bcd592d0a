import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { noiseDocument } from "./document.js";
import { noiseStudy } from "./noise.js";

export const kind = defineKind(studyLifeCycle(noiseStudy), {
  document: noiseDocument,
  measure: measureStudy,
  title: "Noise sweep",
  records: answerRecords,
});
