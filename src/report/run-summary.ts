import { attackText } from "../evals/attack/attack-text.js";
import type { AttackSummary } from "../evals/attack/summary.js";
import { auditText } from "../evals/audit/report/audit-text.js";
import type { AuditSummary } from "../evals/audit/summary/summary.js";
import { benchDocument } from "../evals/bench/document.js";
import type { BenchSummary } from "../evals/bench/summary.js";
import { braceRunText } from "../evals/brace/report/gate-text.js";
import type { BraceRunSummary } from "../evals/brace/run/summary.js";
import { judgeText } from "../evals/judge/judge-text.js";
import type { JudgeSummary } from "../evals/judge/summary.js";
import { matrixText } from "../evals/matrix/matrix-text.js";
import type { MatrixSummary } from "../evals/matrix/summary.js";
import { recognitionText } from "../evals/recognition/recognition-text.js";
import type { RecognitionSummary } from "../evals/recognition/summary.js";
import { redteamDocument } from "../evals/redteam/document.js";
import type { RedteamSummary } from "../evals/redteam/summary.js";
import { replayText } from "../evals/replay/replay-text.js";
import type { ReplaySummary } from "../evals/replay/summary.js";
import type { RunDocument } from "../render/document.js";
import { asTerminal } from "../render/terminal-document.js";
import type { AnyStudySummary } from "./studies.js";
import { studyText } from "./study-text.js";

/** Tell them apart by `kind`. Later releases add kinds. */
export type RunSummary =
  | RedteamSummary
  | MatrixSummary
  | AttackSummary
  | AuditSummary
  | BenchSummary
  | BraceRunSummary
  | JudgeSummary
  | ReplaySummary
  | RecognitionSummary
  | AnyStudySummary;

export function summaryDocument(summary: RunSummary): RunDocument | undefined {
  if (summary.kind === "redteam") return redteamDocument(summary);
  return summary.kind === "bench" ? benchDocument(summary) : undefined;
}

export function summaryText(summary: RunSummary): string {
  const document = summaryDocument(summary);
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
