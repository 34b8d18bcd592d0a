import { loadKind, type RunSummary } from "../registry.js";
import type { RunDocument } from "../render/document.js";
import { asTerminal } from "../render/terminal-document.js";

export async function summaryDocument(summary: RunSummary): Promise<RunDocument> {
  return (await loadKind(summary.kind, summary.run)).document(summary);
}

export async function summaryText(summary: RunSummary): Promise<string> {
  return asTerminal(await summaryDocument(summary));
}
