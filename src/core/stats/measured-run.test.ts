import { expect, test } from "vitest";
import { toValue } from "./measured-run.js";

test("a verdict that is missing or damaged is undetermined, and never a 0", () => {
  expect([true, false, null, undefined, ""].map(toValue)).toEqual([1, 0, null, null, null]);
});
