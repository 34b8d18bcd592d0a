import type { Comparison } from "../../../compare/comparison.js";
import { comparisonDocument } from "../../../compare/document.js";
import { packageVersion } from "../../../core/input/package.js";
import type { RunSummary } from "../../../registry.js";
import { tailOf } from "../../../render/exports/file-ends.js";
import type { Rendering } from "../../../render/exports/format.js";
import { asComment } from "../../../render/fit.js";
import { summaryDocument } from "../../run-summary.js";

const SIGNED = /\nWritten by Assayer \S+ Brackets hold [^\n]*\n$/;

export async function markdownOf(result: RunSummary | Comparison): Promise<Rendering> {
  const document = result.kind === "comparison" ? comparisonDocument(result) : await summaryDocument(result);
  const signature = `Written by Assayer ${packageVersion()}. Brackets hold a rate's count and its 95% interval. The JSON summary has every figure.`;
  return {
    chunks: [asComment(document, signature)],
    supersedes: (path) => SIGNED.test(tailOf(path)),
  };
}
