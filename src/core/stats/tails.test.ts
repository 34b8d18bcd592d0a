import { expect, test } from "vitest";
import { relabelTest } from "./relabel.js";
import { binomialAtMost, chanceOfExcess, predictionBound } from "./tails.js";

test("tails match known values", () => {
  expect(binomialAtMost(2, 10, 0.5)).toBeCloseTo(56 / 1024, 7);
  expect(binomialAtMost(0, 20, 0.25)).toBeCloseTo(0.75 ** 20, 7);
  expect(chanceOfExcess(3.919928, 2)).toBeCloseTo(0.025, 6);
  expect(chanceOfExcess(2.776445, 1, 4)).toBeCloseTo(0.025, 6);
  expect(predictionBound([1, 2, 3])).toBeCloseTo(2 + 4.302653 * Math.sqrt(4 / 3), 4);
});

test("with one attempt a side, dealing afresh is McNemar's exact test", () => {
  const tasks = Array.from({ length: 10 }, (_, task) => ({ first: [task < 2], second: [task >= 2] }));
  const { observed, expected, p } = relabelTest(tasks, ({ first, second }) => Number(second[0] && !first[0]));
  expect(observed).toBe(0.8);
  expect(expected).toBeCloseTo(0.5, 1);
  expect(Math.abs(p - 56 / 1024)).toBeLessThan(0.015);
});
