import { attackText } from "../evals/attack/attack-text.js";
import { auditText } from "../evals/audit/report/audit-text.js";
import { braceRunText } from "../evals/brace/report/gate-text.js";
import { judgeText } from "../evals/judge/judge-text.js";
import { matrixText } from "../evals/matrix/matrix-text.js";
import { recognitionText } from "../evals/recognition/recognition-text.js";
import { replayText } from "../evals/replay/replay-text.js";
import { type AnyStudySummary, loadKind, type RunSummary } from "../registry.js";
import type { RunDocument } from "../render/document.js";
import { asTerminal } from "../render/terminal-document.js";
import { studyText } from "./study-text.js";

export async function summaryDocument(summary: RunSummary): Promise<RunDocument | undefined> {
  return (await loadKind(summary.kind, summary.run)).document?.(summary);
}

export async function summaryText(summary: RunSummary): Promise<string> {
  const document = await summaryDocument(summary);
  if (document) return asTerminal(document);
  switch (summary.kind) {
    case "matrix":
      return matrixText(summary);
    case "attack":
      return attackText(summary);
    case "replay":
      return replayText(summary);
    case "audit":
      return auditText(summary);
    case "brace":
      return braceRunText(summary);
    case "judge":
      return judgeText(summary);
    case "recognition":
      return recognitionText(summary);
    default:
      return studyText(summary as AnyStudySummary);
  }
}
