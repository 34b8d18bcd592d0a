import { defineKind } from "../../engine/run-kind.js";
import { measureStudy } from "../../studies/measured.js";
import { studyLifeCycle } from "../../studies/run-study.js";
import { probeStudy } from "./probe.js";

export const kind = defineKind(studyLifeCycle(probeStudy), {
  measure: measureStudy,
});
