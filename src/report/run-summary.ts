import { auditText } from "../evals/audit/report/audit-text.js";
import { loadKind, type RunSummary } from "../registry.js";
import type { RunDocument } from "../render/document.js";
import { asTerminal } from "../render/terminal-document.js";

export async function summaryDocument(summary: RunSummary): Promise<RunDocument | undefined> {
  return (await loadKind(summary.kind, summary.run)).document?.(summary);
}

export async function summaryText(summary: RunSummary): Promise<string> {
  const document = await summaryDocument(summary);
  if (document) return asTerminal(document);
  switch (summary.kind) {
    case "audit":
      return auditText(summary);
    default:
      throw new Error(`${summary.kind} has no document`);
  }
}
