import { defineKind } from "../../engine/run-kind.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { lockStudy } from "./lock.js";

export const kind = defineKind(studyLifeCycle(lockStudy), {
  measure: measureStudy,
});
