import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { emulationDocument } from "./document.js";
import { emulationStudy } from "./emulation.js";

export const kind = defineKind(studyLifeCycle(emulationStudy), {
  document: emulationDocument,
  measure: measureStudy,
  records: answerRecords,
});
