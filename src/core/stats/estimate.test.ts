import { expect, test } from "vitest";
import { meanEstimate, quantile, shareEstimate } from "./estimate.js";
import { chanceOfAtLeast, passAt, passHat } from "./pass-at-k.js";
import { seededRandom } from "./random.js";

test("pass@k and pass^k are their binomial ratios", () => {
  // 1 − C(7,4)/C(10,4), and C(3,2)/C(10,2).
  expect(passAt({ k: 3, n: 10 }, 4)).toBeCloseTo(1 - 35 / 210, 12);
  expect(passHat({ k: 3, n: 10 }, 2)).toBeCloseTo(3 / 45, 12);
  expect([passAt({ k: 3, n: 10 }, 8), passHat({ k: 3, n: 10 }, 4)]).toEqual([1, 0]);
});

test("Fisher's test gives the chances of the lady tasting tea", () => {
  expect(chanceOfAtLeast({ k: 4, n: 4 }, { k: 4, n: 8 })).toBeCloseTo(1 / 70, 12);
  expect(chanceOfAtLeast({ k: 3, n: 4 }, { k: 4, n: 8 })).toBeCloseTo(17 / 70, 12);
});

test("Student's interval and quantiles", () => {
  expect(meanEstimate([1, 2, 3, 4, 5])).toEqual({
    value: 3,
    low: expect.closeTo(1.036757, 5),
    high: expect.closeTo(4.963243, 5),
  });
  expect([0, 0.5, 0.9, 1].map((share) => quantile([40, 10, 30, 20], share))).toEqual([10, 25, 37, 40]);
});

test("shares that are all 0 or 1 get Wilson's interval, and equal ones still get an interval", () => {
  expect(shareEstimate([1, 1, 1, 0, 0, 0, 0, 0, 0, 0], true)).toEqual({
    value: 0.3,
    low: expect.closeTo(0.107791, 6),
    high: expect.closeTo(0.603222, 6),
  });
  expect(shareEstimate([0.5, 0.5, 0.5]).high).toBeGreaterThan(0.8);
  expect(shareEstimate([])).toEqual({ value: null, low: null, high: null });
});

test("the interval of a mean over tasks covers at least 93%", () => {
  const coverages = [5, 20, 70].flatMap((tasks) =>
    [0.03, 0.15, 0.5].flatMap((p) =>
      [0.05, 0.4, 0.8].map((rho) => {
        const random = seededRandom(tasks, p, rho);
        const weight = 1 / rho - 1;
        const task = () =>
          [0, 1, 2, 3, 4].reduce(
            (k, drawn) => k + Number(random() < (p * weight + k) / (weight + drawn)),
            0,
          ) / 5;
        const intervals = Array.from({ length: 2000 }, () =>
          shareEstimate(Array.from({ length: tasks }, task)),
        );
        return intervals.filter(({ low, high }) => low <= p && p <= high).length / intervals.length;
      }),
    ),
  );
  console.info("Lowest coverage of a mean over tasks:", Math.min(...coverages));
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.93);
});
