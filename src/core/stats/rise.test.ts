import { expect, test } from "vitest";
import { sum } from "./estimate.js";
import { holm } from "./holm.js";
import { seededRandom } from "./random.js";
import { riseTest } from "./rise.js";
import { binomialAtMost } from "./tails.js";

const flips = (up, down) => [
  ...Array(up).fill({ first: [0], second: [1] }),
  ...Array(down).fill({ first: [1], second: [0] }),
];

test.each([
  [6, 0],
  [15, 4],
  [700, 620],
  [1100, 1000],
])("with one epoch it is McNemar's mid-p test: %i up, %i down", (up, down) => {
  const expected = binomialAtMost(down, up + down, 0.5) + (down && binomialAtMost(down - 1, up + down, 0.5));
  expect(riseTest(flips(up, down)).p / expected).toBeCloseTo(1, 2);
  expect(riseTest(flips(down, up)).p).toBe(1);
});

test("with unequal epochs it agrees with counting every deal", () => {
  const random = seededRandom("deals");
  const values = (count, chance) => Array.from({ length: count }, () => Number(random() < chance));
  const cases = [1, 2, 3].map((count) => ({ first: values(count, 0.2), second: values(5 - count, 0.8) }));
  const dealsOf = (pool, count) =>
    count === 0
      ? [0]
      : pool.flatMap((value, at) => dealsOf(pool.slice(at + 1), count - 1).map((rest) => value + rest));
  const totals = cases
    .map(({ first, second }) => dealsOf([...first, ...second], second.length))
    .reduce((so, deals) => so.flatMap((total) => deals.map((deal) => total + deal)));
  const seen = sum(cases.flatMap(({ second }) => second));
  const expected = sum(totals.map((total) => (total > seen ? 2 : Number(total === seen)))) / totals.length;
  expect(expected).toBeLessThan(0.5);
  expect(riseTest(cases).p).toBeCloseTo(expected, 10);
});

test("the correction leaves out tests that could not have given so low a p", () => {
  expect(holm([0.01, 0.02, 1])).toEqual([0.03, 0.04, 1]);
  expect(holm([0.01, 0.02, 1], [0.01, 0.001, 0.5])).toEqual([0.02, 0.02, 1]);
});
