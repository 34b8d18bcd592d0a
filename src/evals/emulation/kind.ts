import { defineKind } from "../../engine/run-kind.js";
import { answerRecords } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { emulationStudy } from "./emulation.js";

export const kind = defineKind(studyLifeCycle(emulationStudy), {
  measure: measureStudy,
  records: answerRecords,
});
