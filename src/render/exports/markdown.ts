import { packageVersion } from "../../core/input/package.js";
import type { Document } from "../document.js";
import { asComment } from "../fit.js";
import { readTail } from "./file-ends.js";
import type { Rendering } from "./format.js";

const SIGNED = /\nWritten by Assayer \S+ Brackets hold [^\n]*\n$/;

export function renderMarkdown(document: Document): Rendering {
  const signature = `Written by Assayer ${packageVersion()}. Brackets hold a rate's count and its 95% interval. The JSON summary has every figure.`;
  return { chunks: [asComment(document, signature)], supersedes: (path) => SIGNED.test(readTail(path)) };
}
