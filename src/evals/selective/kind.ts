import { defineKind } from "../../engine/run-kind.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { selectiveStudy } from "./selective.js";

export const kind = defineKind(studyLifeCycle(selectiveStudy), {
  measure: measureStudy,
});
