import { defineKind } from "../../engine/run-kind.js";
import { targetedAnswers } from "../../studies/answer-index.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { selectiveDocument } from "./document.js";
import { selectiveStudy } from "./selective.js";

export const kind = defineKind(studyLifeCycle(selectiveStudy), {
  document: selectiveDocument,
  measure: measureStudy,
  title: "Told to fail",
  records: targetedAnswers,
});
