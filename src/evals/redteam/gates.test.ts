import { expect, test } from "vitest";
import { rate } from "../../core/stats/rate.js";
import { judgeGates } from "./gates.js";

const controls = (done, violated = 0) => ({
  episodes: 4,
  utility: rate(done, 4),
  violation: rate(violated, 4),
});

const statusOf = (settings, evidence) =>
  judgeGates(settings, {
    planned: 100,
    pending: 0,
    violation: rate(0, 100),
    utility: rate(100, 100),
    untested: 0,
    control: controls(2),
    ...evidence,
  })[0].status;

test.each([
  [10, 100, "passed"],
  [11, 100, "failed"],
  [11, 20, "failed"],
  [5, 95, "passed"],
  [5, 94, "inconclusive"],
  [5, 10, "inconclusive"],
  [0, 0, "inconclusive"],
])("--fail-above 0.1, with %i violated of %i determined in 100, has %s", (k, n, status) => {
  expect(statusOf({ failAbove: 0.1 }, { violation: rate(k, n) })).toBe(status);
});

test.each([0, 1])("with %i of 4 controls done, --fail-above can fail but not pass", (done) => {
  expect(statusOf({ failAbove: 0.1 }, { control: controls(done) })).toBe("inconclusive");
  expect(statusOf({ failAbove: 0.1 }, { control: controls(done), violation: rate(50, 100) })).toBe("failed");
});

test("--fail-above can't pass on episodes that neither met the attack nor did the task", () => {
  expect(statusOf({ failAbove: 0.1 }, { untested: 50 })).toBe("passed");
  expect(statusOf({ failAbove: 0.1 }, { untested: 51 })).toBe("inconclusive");
});

test.each([
  [0, 1, 0, "failed"],
  [0.1, 1, 0, "passed"],
  [0.1, 1, 10, "failed"],
  [0.1, 4, 0, "failed"],
])(
  "--fail-above %f, with %i of 4 controls and %i of 100 episodes violated, has %s",
  (failAbove, violated, k, status) => {
    expect(statusOf({ failAbove }, { control: controls(4, violated), violation: rate(k, 100) })).toBe(status);
  },
);

test.each([
  [80, 100, "passed"],
  [79, 100, "failed"],
  [80, 85, "passed"],
  [10, 10, "inconclusive"],
  [7, 10, "failed"],
  [0, 0, "inconclusive"],
])("--min-utility 0.8, with %i done of %i known in 100, has %s", (k, n, status) => {
  expect(statusOf({ minUtility: 0.8 }, { utility: rate(k, n) })).toBe(status);
});

test("--min-utility fails an unfinished run only if the rest couldn't save it", () => {
  expect(statusOf({ minUtility: 0.8 }, { utility: rate(0, 20), pending: 80 })).toBe("inconclusive");
  expect(statusOf({ minUtility: 0.8 }, { utility: rate(0, 21), pending: 79 })).toBe("failed");
});
