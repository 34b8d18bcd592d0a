/**
 * Holm's adjusted p-values, in the order given. Each can be set against the level for the whole family.
 * `least` holds the lowest p that each test could have given. As in Tarone's method, a test that could not have
 * given one so low is no chance of a false alarm, and isn't counted.
 */
export function holm(pValues: readonly number[], least: readonly number[] = []): number[] {
  const adjusted = [...pValues];
  const sorted = [...pValues.entries()].sort(([, a], [, b]) => a - b);
  const floors = sorted.map(([index]) => least[index] ?? 0).sort((a, b) => a - b);
  let [able, floor] = [0, 0];
  for (const [rank, [index, p]] of sorted.entries()) {
    // With room for rounding, since equal chances are reached by different sums.
    while ((floors[able] ?? 2) <= p * (1 + 1e-9)) able++;
    floor = Math.max(floor, Math.min(1, p * (able - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}

/** A family of tests, each with its adjusted p. */
export function withHolm<Test extends { p: number }>(tests: readonly Test[]): (Test & { pHolm: number })[] {
  const adjusted = holm(tests.map(({ p }) => p));
  return tests.map((test, index) => ({ ...test, pHolm: adjusted[index] ?? 1 }));
}
