import { dirname } from "node:path";
import { asHtml } from "../../../render/html.js";
import { asMarkdown } from "../../../render/markdown.js";
import { writeExport } from "../export.js";
import type { DecisionRecord } from "../ledger/record.js";
import { decisionDocument } from "./decision-document.js";

export interface DecisionReportOptions {
  html?: string;
  markdown?: string;
  /** Replaces files that exist. */
  force?: boolean;
}

/** Writes what `brace.readDecision` gives as a report for people, and gives the files' absolute paths. */
export function writeDecisionReport(
  record: DecisionRecord,
  { html, markdown, force }: DecisionReportOptions,
): string[] {
  const document = decisionDocument(record);
  const files: [string, string][] = [];
  if (html !== undefined) files.push([html, asHtml(document)]);
  if (markdown !== undefined) files.push([markdown, asMarkdown(document)]);
  return writeExport(dirname(record.ledger), files, force);
}
