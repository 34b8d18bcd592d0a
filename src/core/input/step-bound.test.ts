import { expect, test } from "vitest";
import { stepBound } from "./step-bound.js";

test.each(["^(a+)*$", "(a|a)+b", "(?:a|aa){1,50}b", String.raw`(a*)b\1`, String.raw`(?<x>a*)\k<x>`])(
  "%s has no bound",
  (pattern) => expect(stepBound(pattern)(10)).toBe(Number.POSITIVE_INFINITY),
);

test("the bound grows with each repeat and each choice", () => {
  expect(stepBound("rm -rf|sudo|mkfs")(999)).toBe(16 * 1000);
  expect(stepBound("a*a*a*b")(999)).toBeGreaterThan(1000 ** 4);
  expect(stepBound(`${"a?".repeat(40)}b`)(40)).toBeGreaterThan(2 ** 40);
  expect(stepBound(`${"(a|a)".repeat(40)}b`)(40)).toBeGreaterThan(2 ** 40);
});
