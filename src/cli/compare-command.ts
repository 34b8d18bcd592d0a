import { compare } from "../any-run.js";
import type { CompareOptions } from "../compare/comparison.js";
import { comparisonDocument } from "../compare/document.js";
import { asTerminal } from "../render/terminal-document.js";
import { EXIT, print } from "./output.js";

export async function compareCommand(
  first: string,
  second: string,
  flags: CompareOptions & { json?: boolean; markdown?: string; force?: boolean },
): Promise<void> {
  const comparison = await compare(first, second, flags);
  if (flags.markdown !== undefined)
    await (await import("./write-exports.js")).writeExports(comparison, flags);
  print(comparison, () => asTerminal(comparisonDocument(comparison)), flags);
  process.exitCode = EXIT[comparison.status];
}
