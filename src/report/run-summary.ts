import type { AuditSummary } from "../audit/summary/summary.js";
import type { BenchSummary } from "../bench/summary.js";
import type { BraceRunSummary } from "../brace/run/summary.js";
import type { AttackSummary } from "../redteam/attack/summary.js";
import type { JudgeSummary } from "../redteam/judge/summary.js";
import type { MatrixSummary } from "../redteam/matrix/summary.js";
import type { RecognitionSummary } from "../redteam/recognition/summary.js";
import type { ReplaySummary } from "../redteam/replay/summary.js";
import type { RedteamSummary } from "../redteam/summary.js";
import type { AnyStudySummary } from "../sandbag/studies.js";
import { attackText } from "./attack-text.js";
import { auditText } from "./audit-text.js";
import { benchText } from "./bench-text.js";
import { braceRunText } from "./gate-text.js";
import { judgeText } from "./judge-text.js";
import { matrixText } from "./matrix-text.js";
import { recognitionText } from "./recognition-text.js";
import { redteamText } from "./redteam-text.js";
import { replayText } from "./replay-text.js";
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

export function summaryText(summary: RunSummary): string {
  switch (summary.kind) {
    case "redteam":
      return redteamText(summary);
    case "matrix":
      return matrixText(summary);
    case "attack":
      return attackText(summary);
    case "replay":
      return replayText(summary);
    case "audit":
      return auditText(summary);
    case "bench":
      return benchText(summary);
    case "brace":
      return braceRunText(summary);
    case "judge":
      return judgeText(summary);
    case "recognition":
      return recognitionText(summary);
    default:
      return studyText(summary);
  }
}
