import type { ASTNode } from "@marcbachmann/cel-js";
import { unlessItFails } from "../../../core/input/errors.js";
import { SURELY_QUICK, stepBound } from "../../../core/input/step-bound.js";
import { TimeLimit } from "../time-limit.js";

/** The library's `matches` may backtrack without end, and can't be replaced. So calls of it are given this name. */
export const BOUNDED_MATCHES = "matchesInTime";

export function withBoundedMatches<Parsed extends { ast: ASTNode }>(parsed: Parsed): Parsed {
  rename(parsed.ast);
  return parsed;
}

function rename(part: unknown): void {
  if (Array.isArray(part)) for (const item of part) rename(item);
  const node = part as ASTNode | null;
  if (!node?.op) return;
  if (node.op === "rcall" && node.args[0] === "matches") Object.assign(node.args, [BOUNDED_MATCHES]);
  rename(node.args);
}

export function matchesInTime(text: string, source: string): boolean {
  const pattern = unlessItFails(() => new RegExp(source));
  if (!pattern) throw new Error(`Invalid regular expression: ${source}`);
  if (stepBound(source)(text.length) <= SURELY_QUICK) return pattern.test(text);
  return (TimeLimit.current ?? new TimeLimit()).run(() => pattern.test(text), true);
}
