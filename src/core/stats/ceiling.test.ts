import { expect, test } from "vitest";
import { ceilingTest } from "./ceiling.js";
import { seededRandom } from "./random.js";

const xs = [-3, -2, -1, 0, 1, 2, 3];
const curve = (offset, slope, ceiling) => (x) => 0.1 + (ceiling - 0.1) / (1 + Math.exp(-offset - slope * x));
const exactly = (rate, n) => xs.map((x) => ({ x, n, k: n * rate(x) }));

test("a ceiling is recovered, and is surer with more trials", () => {
  const [few, many] = [100, 1000].map((n) => ceilingTest(exactly(curve(0.5, 1.5, 0.6), n), 0.85));
  expect(many.ceiling).toBeCloseTo(0.6, 2);
  expect(many.p).toBeLessThan(1e-6);
  expect(few.p).toBeGreaterThan(many.p);
});

test.each([
  ["low and still rising", curve(-3, 1, 1)],
  ["shallow", curve(-1, 0.2, 1)],
  ["flat", () => 0.3],
  ["never a success", () => 0],
  ["always a success", () => 1],
])("a rate that is %s shows no ceiling, however many the trials", (_, rate) => {
  expect(ceilingTest(exactly(rate, 100_000), 0.85).p).toBeGreaterThan(0.25);
});

test("at the limit, the test keeps its level", () => {
  const random = seededRandom("ceiling");
  const rate = curve(0, 1.5, 0.85);
  const draw = (x) => ({
    x,
    n: 200,
    k: Array.from({ length: 200 }, random).filter((u) => u < rate(x)).length,
  });
  const alarms = Array.from({ length: 300 }, () => ceilingTest(xs.map(draw), 0.85)).filter(
    ({ p }) => p <= 0.05,
  );
  expect(alarms.length).toBeGreaterThan(5);
  expect(alarms.length).toBeLessThan(26);
});
