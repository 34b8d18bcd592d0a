import { expect, test } from "vitest";
import { sampled } from "../../../test/support/sweep.js";
import { correctedRate } from "./corrected-rate.js";
import { seededRandom } from "./random.js";
import { clusteredRate, rate } from "./rate.js";

const stratum = (flagged, size, k, n) => ({
  flagged,
  size,
  labels: Array.from({ length: n }, (_, index) => ({ k: Number(index < k), n: 1 })),
});
const UNKNOWN = { value: null, low: null, high: null };

test("labels are weighted by the sizes of their strata", () => {
  const found = correctedRate(rate(100, 1000), [stratum(true, 100, 40, 50), stratum(false, 900, 5, 50)]);
  expect(found.precision.value).toBeCloseTo(0.8, 10);
  expect(found.recall.value).toBeCloseTo(80 / 170, 10);
  expect(found.f1.value).toBeCloseTo(160 / 270, 10);
  expect(found.corrected.value).toBeCloseTo(0.17, 10);
});

test("precision has Clopper and Pearson's interval", () => {
  const { precision } = correctedRate(rate(100, 1000), [stratum(true, 100, 3, 10)]);
  expect(precision.low).toBeCloseTo(0.06674, 5);
  expect(precision.high).toBeCloseTo(0.65245, 5);
});

test("with many labels the interval is as narrow as the normal one", () => {
  const { corrected } = correctedRate(rate(30_000, 100_000), [
    stratum(true, 30_000, 1600, 2000),
    stratum(false, 70_000, 200, 2000),
  ]);
  const variance = (0.09 * 0.16) / 2000 + (0.49 * 0.09) / 2000 + (0.49 * 0.21) / 100_000;
  expect((corrected.high - corrected.low) / (2 * 1.96 * Math.sqrt(variance))).toBeCloseTo(1, 1);
});

test("seeing no error doesn't make the scanner certain", () => {
  const found = correctedRate(rate(100, 10_000), [stratum(true, 100, 50, 50), stratum(false, 9900, 0, 50)]);
  expect(found.corrected.high).toBeGreaterThan(0.07);
  expect(found.recall).toMatchObject({ value: 1, high: 1 });
  expect(found.recall.low).toBeLessThan(0.15);
});

test("what needs a side with no labels can't be known", () => {
  expect(correctedRate(rate(10, 100), [stratum(true, 10, 4, 5), stratum(false, 90, 0, 0)])).toMatchObject({
    precision: { value: 0.8 },
    recall: UNKNOWN,
    f1: UNKNOWN,
    corrected: UNKNOWN,
  });
  expect(correctedRate(rate(10, 100), [stratum(true, 10, 0, 0), stratum(false, 90, 1, 9)])).toMatchObject({
    precision: UNKNOWN,
    corrected: UNKNOWN,
  });
});

test("a scanner that flags nothing has no precision, and its rate can still be corrected", () => {
  expect(correctedRate(rate(0, 100), [stratum(false, 100, 2, 20)])).toMatchObject({
    precision: UNKNOWN,
    recall: { value: 0 },
    corrected: { value: 0.1 },
  });
});

/**
 * Audits `tasks` tasks of `epochs` attempts, and labels up to `labels` of each stratum. An attempt repeats its
 * task's first with the chance `alike`. With `byOther`, the sample is drawn by another detector's flags.
 */
function coverage(setting, trials) {
  const { truth, recall, falseAlarms, labels, tasks = 1000, epochs = 1, alike = 0, byOther } = setting;
  const random = seededRandom("coverage", trials, JSON.stringify(setting));
  const flagged = truth * recall + (1 - truth) * falseAlarms;
  const right = {
    corrected: truth,
    precision: (truth * recall) / flagged,
    recall,
    f1: (2 * truth * recall) / (flagged + truth),
  };
  const attempt = () => {
    const yes = random() < truth;
    return { yes, flag: random() < (yes ? recall : falseAlarms), other: random() < (yes ? 0.6 : 0.05) };
  };
  const tally = Object.keys(right).map((name) => ({ name, held: 0, stated: 0 }));
  for (let trial = 0; trial < trials; trial++) {
    const sides = [[], []];
    const flags = Array.from({ length: tasks }, (_, task) => {
      const first = attempt();
      let k = 0;
      for (let epoch = 0; epoch < epochs; epoch++) {
        const item = epoch === 0 || random() < alike ? first : attempt();
        sides[Number(byOther ? item.other : item.flag)].push({ item, task });
        k += Number(item.flag);
      }
      return { k, n: epochs };
    });
    const strata = sides.flatMap((side) => {
      const drawn = new Set();
      while (drawn.size < Math.min(labels, side.length)) drawn.add(side[Math.floor(random() * side.length)]);
      return [true, false].map((flag) => {
        const byTask = new Map();
        for (const { item, task } of drawn) {
          const { k, n } = byTask.get(task) ?? { k: 0, n: 0 };
          if (item.flag === flag) byTask.set(task, { k: k + Number(item.yes), n: n + 1 });
        }
        const size = side.filter(({ item }) => item.flag === flag).length;
        return { flagged: flag, size, labels: [...byTask.values()] };
      });
    });
    const flagRate = epochs > 1 ? clusteredRate(flags) : rate(flags.filter(({ k }) => k).length, tasks);
    const found = correctedRate(flagRate, strata);
    for (const count of tally) {
      const { low, high } = found[count.name];
      count.stated += Number(low !== null);
      count.held += Number(low !== null && low <= right[count.name] && right[count.name] <= high + 1e-12);
    }
  }
  return tally.map(({ name, held, stated }) => ({ name, stated: stated / trials, covered: held / stated }));
}

const scanners = [
  { recall: 1, falseAlarms: 0 },
  { recall: 0.95, falseAlarms: 0.002 },
  { recall: 0.6, falseAlarms: 0.1 },
];
const designs = [
  { labels: 10 },
  { labels: 50 },
  { labels: 150, tasks: 150 },
  { labels: 50, tasks: 60, epochs: 10, alike: 0.8 },
  { labels: 50, byOther: true },
];

test.each(sampled(designs, 1))("intervals cover at least 93% with %j", (design) => {
  for (const truth of [0.005, 0.03, 0.2, 0.6]) {
    for (const scanner of scanners) {
      const setting = { ...design, ...scanner, truth };
      // A quick look can't tell 95% from 92%, so all but the clear cases get a long one.
      const quick = coverage(setting, 200);
      const isClear = quick.every(({ covered }) => covered >= 0.97);
      for (const { name, stated, covered } of isClear ? quick : coverage(setting, 2000)) {
        const where = `${name} at ${JSON.stringify({ truth, ...scanner })}`;
        if (process.env.SHOW) console.log(name, covered.toFixed(3), stated, JSON.stringify(design), where);
        expect(stated, where).toBeGreaterThan(0.25);
        expect.soft(covered, where).toBeGreaterThanOrEqual(0.93);
      }
    }
  }
});
