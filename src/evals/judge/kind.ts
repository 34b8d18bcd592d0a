import { defineKind } from "../../engine/run-kind.js";
import { judgeDocument } from "./document.js";
import { judgeLifeCycle } from "./judge.js";
import { measureJudge } from "./measured.js";
import { indexVerdicts } from "./verdict-index.js";

export const kind = defineKind(judgeLifeCycle, {
  document: judgeDocument,
  measure: measureJudge,
  title: "Evidence views",
  records: { noun: "judged episode", index: async (run, page) => indexVerdicts(run, await page.sources()) },
  follows: "redteam",
});
