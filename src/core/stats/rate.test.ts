import { expect, test } from "vitest";
import { sampled } from "../../../test/support/sweep.js";
import { seededRandom } from "./random.js";
import { clusteredRate, intervalOnTheseCases, rate } from "./rate.js";

test.each([
  [0, 10, 0, 0.277533],
  [3, 10, 0.107791, 0.603222],
  [10, 10, 0.722467, 1],
])("Wilson's interval for %i of %i", (k, n, low, high) => {
  expect(rate(k, n)).toEqual({
    k,
    n,
    value: k / n,
    low: expect.closeTo(low, 6),
    high: expect.closeTo(high, 6),
  });
});

test("the interval on these cases covers their mean chance at least 91 times in 100, however they differ", () => {
  const spreads = {
    equal: (mean) => mean,
    "0 to twice": (mean, at) => 2 * mean * at,
    "few high": (mean, at) => (at < mean * 1.5 ? 2 / 3 : 0),
  };
  const coverages = [];
  for (const n of [5, 10, 30, 100, 1000])
    for (const mean of [0.001, 0.005, 0.02, 0.05, 0.1, 0.3, 0.5])
      for (const [name, spread] of Object.entries(spreads)) {
        const random = seededRandom(n, mean, name);
        const chances = Array.from({ length: n }, (_, at) => spread(mean, (at + 0.5) / n));
        const truth = chances.reduce((a, b) => a + b) / n;
        const covered = Array.from({ length: 2000 }, () => {
          const { low, high } = intervalOnTheseCases(chances.filter((chance) => random() < chance).length, n);
          return low <= truth && truth <= high;
        });
        coverages.push([covered.filter(Boolean).length / 2000, n, mean, name]);
      }
  coverages.sort(([a], [b]) => a - b);
  console.info(`On these cases, the lowest coverage of ${coverages.length} settings:`, coverages[0]);
  expect(coverages[0][0]).toBeGreaterThan(0.91);
});

test("a rate of nothing has no value", () => {
  expect(clusteredRate([{ k: 0, n: 0 }])).toEqual({ k: 0, n: 0, value: null, low: null, high: null });
});

test("with no variation, more cases in the same clusters buy no confidence", () => {
  const none = (n) => clusteredRate(Array(16).fill({ k: 0, n }));
  // t² / (16 + t²), with t = 2.131450 for 15 degrees of freedom.
  expect(none(10).high).toBeCloseTo(0.221149, 6);
  expect(none(1000).high).toBeCloseTo(0.221149, 6);
});

test("clusters that disagree widen the interval", () => {
  const width = (counts) => {
    const { low, high } = clusteredRate(counts.map((k) => ({ k, n: 20 })));
    return high - low;
  };
  expect(width([20, 0, 20, 0, 20, 0])).toBeGreaterThan(1.5 * width([10, 10, 10, 10, 10, 10]));
});

/** Each cluster is a Pólya urn, which makes its items correlate by `rho` around a mean of `p`. */
function draw({ clusters, sizes, p, rho }, random) {
  return Array.from({ length: clusters }, (_, index) => {
    const n = sizes[index % sizes.length];
    const weight = rho === 0 ? 1e12 : 1 / rho - 1;
    let k = 0;
    for (let drawn = 0; drawn < n; drawn++) if (random() < (p * weight + k) / (weight + drawn)) k++;
    return { k, n };
  });
}

function coverage(setting, interval) {
  const random = seededRandom(JSON.stringify(setting));
  const TRIALS = 1500;
  let covered = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const { low, high } = interval(draw(setting, random));
    if (low <= setting.p && setting.p <= high) covered++;
  }
  return covered / TRIALS;
}

test("the clustered interval covers at least 93%, with few clusters and rates near 0 too", () => {
  const settings = [2, 3, 5, 16, 60].flatMap((clusters) =>
    [0.002, 0.008, 0.03, 0.1, 0.5].flatMap((p) =>
      [0, 0.1, 0.4, 0.95].flatMap((rho) =>
        [[12], [3, 10, 30], [50, 2, 2, 2, 2]].map((sizes) => ({ clusters, sizes, p, rho })),
      ),
    ),
  );
  const results = sampled(settings, 19).map((setting) => ({
    ...setting,
    covered: coverage(setting, clusteredRate),
  }));
  const lowest = results.reduce((a, b) => (b.covered < a.covered ? b : a));
  console.info(`Lowest coverage of ${results.length} settings:`, JSON.stringify(lowest));
  expect(lowest.covered).toBeGreaterThanOrEqual(0.93);
});

test("the same simulation fails an interval that ignores the clusters", () => {
  const naive = (counts) =>
    rate(...["k", "n"].map((key) => counts.reduce((sum, count) => sum + count[key], 0)));
  const covered = coverage({ clusters: 16, sizes: [20], p: 0.1, rho: 0.4 }, naive);
  console.info("Coverage of the unclustered interval:", covered);
  expect(covered).toBeLessThan(0.7);
});
