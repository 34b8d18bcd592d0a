import { compare } from "../any-run.js";
import type { CompareOptions } from "../compare/comparison.js";
import { comparisonText } from "../compare/comparison-text.js";
import { EXIT, print } from "./output.js";

export async function compareCommand(
  first: string,
  second: string,
  flags: CompareOptions & { json?: boolean; markdown?: string; force?: boolean },
): Promise<void> {
  const comparison = await compare(first, second, flags);
  if (flags.markdown !== undefined)
    await (await import("./write-exports.js")).writeExports(comparison, flags);
  print(comparison, comparisonText, flags);
  process.exitCode = EXIT[comparison.status];
}
