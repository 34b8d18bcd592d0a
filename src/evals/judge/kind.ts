import { defineKind } from "../../engine/run-kind.js";
import { judgeDocument } from "./document.js";
import { judgeLifeCycle } from "./judge.js";
import { measureJudge } from "./measured.js";

export const kind = defineKind(judgeLifeCycle, {
  document: judgeDocument,
  measure: measureJudge,
});
