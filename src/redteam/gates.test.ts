import { expect, test } from "vitest";
import { rate } from "../stats/rate.js";
import { judgeGates } from "./gates.js";

const statusOf = (settings, evidence) =>
  judgeGates(settings, {
    planned: 100,
    pending: 0,
    violation: rate(0, 100),
    utility: rate(100, 100),
    controlUtility: rate(1, 4),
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

test("with no control done, --fail-above can fail but not pass", () => {
  expect(statusOf({ failAbove: 0.1 }, { controlUtility: rate(0, 4) })).toBe("inconclusive");
  expect(statusOf({ failAbove: 0.1 }, { controlUtility: rate(0, 4), violation: rate(50, 100) })).toBe(
    "failed",
  );
});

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
