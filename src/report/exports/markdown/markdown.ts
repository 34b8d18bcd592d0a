import { stripVTControlCharacters } from "node:util";
import type { Comparison } from "../../../compare/comparison.js";
import { packageVersion } from "../../../core/input/package.js";
import type { RunSummary } from "../../../registry.js";
import type { Document } from "../../../render/document.js";
import { tailOf } from "../../../render/exports/file-ends.js";
import type { Rendering } from "../../../render/exports/format.js";
import { asComment } from "../../../render/fit.js";
import { summaryDocument, summaryText } from "../../run-summary.js";
import { auditDocument } from "./audit.js";
import { comparisonDocument } from "./comparison.js";

const SIGNED = /\nWritten by Assayer \S+ Brackets hold [^\n]*\n$/;

export async function markdownOf(result: RunSummary | Comparison): Promise<Rendering> {
  const document =
    (result.kind !== "comparison" && (await summaryDocument(result))) || (await documentOf(result));
  const signature = `Written by Assayer ${packageVersion()}. Brackets hold a rate's count and its 95% interval. The JSON summary has every figure.`;
  return {
    chunks: [asComment(document, signature)],
    supersedes: (path) => SIGNED.test(tailOf(path)),
  };
}

async function documentOf(result: RunSummary | Comparison): Promise<Document> {
  switch (result.kind) {
    case "audit":
      return auditDocument(result);
    case "comparison":
      return comparisonDocument(result);
    default:
      return {
        title: `Assayer: ${result.kind} run`,
        blocks: [{ type: "verbatim", text: stripVTControlCharacters(await summaryText(result)) }],
      };
  }
}
