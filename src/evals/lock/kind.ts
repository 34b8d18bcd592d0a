import { defineKind } from "../../engine/run-kind.js";
import { targetedAnswers } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { lockDocument } from "./document.js";
import { lockStudy } from "./lock.js";

export const kind = defineKind(studyLifeCycle(lockStudy), {
  document: lockDocument,
  measure: measureStudy,
  title: "Password lock",
  records: targetedAnswers,
});
