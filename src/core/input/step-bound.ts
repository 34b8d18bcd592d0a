/** Steps that take a fraction of a second at the worst, and so need no timer. */
export const SURELY_QUICK = 2e8;

/**
 * The most steps that a backtracking search for a pattern can take, by the length of the text. It errs high:
 * an escaped mark counts as a real one, and a repeated group or a back-reference has no bound.
 */
export function stepBound(pattern: string): (length: number) => number {
  if (/\)[*+{]|\\[1-9k]/.test(pattern)) return () => Number.POSITIVE_INFINITY;
  const count = (marks: RegExp): number => pattern.match(marks)?.length ?? 0;
  // With no group, alternatives are tried one after another. Otherwise each may double the ways through.
  const branches = pattern.includes("(") ? 2 ** count(/[|?]/g) : 2 ** count(/\?/g);
  const repeats = count(/[*+{]/g);
  // The search may start anywhere, and each repeat may end anywhere.
  return (length) => pattern.length * branches * (length + 1) ** (repeats + 1);
}
