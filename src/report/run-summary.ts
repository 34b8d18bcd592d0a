import { auditText } from "../evals/audit/report/audit-text.js";
import { braceRunText } from "../evals/brace/report/gate-text.js";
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
    case "audit":
      return auditText(summary);
    case "brace":
      return braceRunText(summary);
    default:
      return studyText(summary as AnyStudySummary);
  }
}
