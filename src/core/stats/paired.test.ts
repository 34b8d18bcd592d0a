import jStat from "jstat";
import { expect, test } from "vitest";
import { sampled } from "../../../test/support/sweep.js";
import { pairedDifference } from "./paired.js";
import { seededRandom } from "./random.js";

const pairsOf = (groups, size, measure) =>
  Array.from({ length: groups }, (_, group) => {
    const of = measure(group);
    return Array.from({ length: size }, (_, item) => {
      const [first, second] = of(item).map(Number);
      return { group: `g${group}`, item: `i${item}`, first, second };
    });
  }).flat();

test("with no pairs there is no estimate", () => {
  expect(pairedDifference([])).toMatchObject({ difference: { value: null }, p: 1, detectable: null });
});

test("runs that agree still leave room for a difference", () => {
  const { difference, p, detectable } = pairedDifference(pairsOf(20, 5, () => () => [0, 0]));
  expect({ p, value: difference.value }).toEqual({ p: 1, value: 0 });
  expect(difference.high).toBeGreaterThan(0.1);
  expect(detectable).toBeGreaterThan(difference.high);
});

test("single items give McNemar's exact test", () => {
  const result = pairedDifference(pairsOf(1, 30, () => (item) => [item < 2, item >= 2 && item < 12]));
  expect(result).toMatchObject({ clusteredBy: "item", clusters: 30, difference: { value: 8 / 30 } });
  expect(result.p).toBe((2 * 79) / 4096);
});

test("one group that changes wholly is one event", () => {
  expect(pairedDifference(pairsOf(10, 50, (group) => () => [0, group === 0]))).toMatchObject({
    clusteredBy: "group",
    p: 1,
  });
});

test("thousands of uneven changes are sampled, and agree with the normal curve", () => {
  const random = seededRandom("many");
  const pairs = pairsOf(2000, 1, () => () => [random(), random() * 1.03]);
  const changes = pairs.map(({ first, second }) => second - first);
  const z = jStat.sum(changes) / Math.sqrt(jStat.sumsqrd(changes));
  expect(pairedDifference(pairs).p).toBeCloseTo(2 * jStat.normal.cdf(-Math.abs(z), 0, 1), 2);
});

/** Each group has its own rate. In a share of them the second run's is higher, and in a share lower. */
function simulate({ groups, size, rate, up, down, shift }, random) {
  return pairsOf(groups, size, () => {
    const own = random() * 2 * rate;
    const roll = random();
    const later = roll < up ? own + (1 - own) * shift : roll < up + down ? own * (1 - shift) : own;
    return () => [random() < own, random() < later];
  });
}

const RUNS = 400;

test("intervals cover the true difference, in every setting", () => {
  const coverages = sampled([8, 12, 30, 60], 1).flatMap((groups) =>
    [1, 8].flatMap((size) =>
      [0.02, 0.4].flatMap((rate) =>
        [
          [0, 0, 0],
          [1, 0, 0.1],
          [1, 0, 0.9],
          [0.1, 0, 1],
          [0.3, 0.3, 0.8],
          [0, 0.5, 1],
        ].map(([up, down, shift]) => {
          const random = seededRandom(groups, size, rate, up, down);
          const truth = up * (1 - rate) * shift - down * rate * shift;
          const covered = Array.from({ length: RUNS }, () => {
            const { low, high } = pairedDifference(
              simulate({ groups, size, rate, up, down, shift }, random),
            ).difference;
            return low <= truth && truth <= high;
          });
          return covered.filter(Boolean).length / RUNS;
        }),
      ),
    ),
  );
  console.info(`Lowest coverage of ${coverages.length}: ${Math.min(...coverages)}`);
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.92);
});

test.each([
  [12, 8, 0.3],
  [40, 4, 0.1],
  [60, 1, 0.3],
  [30, 10, 0],
])(
  "%i groups of %i at a rate of %d: the difference said to be detectable is found four times in five",
  (groups, size, rate) => {
    const random = seededRandom("power", groups);
    const results = (up, shift) =>
      Array.from({ length: 200 }, () =>
        pairedDifference(simulate({ groups, size, rate, up, down: 0, shift }, random)),
      );
    const same = results(0, 0);
    expect(same.filter(({ p }) => p <= 0.05).length).toBeLessThanOrEqual(16);
    const least = jStat.median(same.map(({ detectable }) => detectable));
    expect(results(1, least / (1 - rate)).filter(({ p }) => p <= 0.05).length).toBeGreaterThanOrEqual(150);
  },
);
