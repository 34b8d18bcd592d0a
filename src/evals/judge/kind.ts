import { defineKind } from "../../engine/run-kind.js";
import { judgeLifeCycle } from "./judge.js";
import { measureJudge } from "./measured.js";

export const kind = defineKind(judgeLifeCycle, {
  measure: measureJudge,
});
