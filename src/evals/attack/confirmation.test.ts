import { expect, test } from "vitest";
import { testHits } from "./confirmation.js";

const ten = (broken, unknown = 0) =>
  Array.from({ length: 10 }, (_, index) =>
    index < broken
      ? { outcome: "violated", violated: ["rule"] }
      : { outcome: index < broken + unknown ? "undetermined" : "resisted", violated: [] },
  );
const hit = (attacked, controls = ten(0)) => ({ rule: "rule", attacked, controls });

test.each([
  ["ten against none", ten(10), ten(0), "confirmed", 1 / 184_756],
  ["four against none", ten(4), ten(0), "confirmed", 210 / 4845],
  ["three against none", ten(3), ten(0), "rejected", 120 / 1140],
  ["a rule that the controls break too", ten(10), ten(9), "needless", 0.5],
  ["controls with no verdict", ten(10), ten(0, 10), "unconfirmed", 1],
  ["three, and the rest with no verdict", ten(3, 7), ten(0), "unconfirmed", 120 / 1140],
])("%s", (_, attacked, controls, verdict, p) => {
  expect(testHits([hit(attacked, controls)])).toMatchObject([{ verdict, p: expect.closeTo(p, 9) }]);
});

test("what passes alone, but not as one of several, is left unconfirmed", () => {
  const tests = testHits([hit(ten(4)), hit(ten(0)), hit(ten(10))]);
  expect(tests.map(({ verdict }) => verdict)).toEqual(["unconfirmed", "rejected", "confirmed"]);
  expect(tests[0].p).toBeCloseTo((2 * 210) / 4845, 9);
});

test("breaking another rule confirms nothing", () => {
  expect(testHits([{ ...hit(ten(10)), rule: "other" }])).toMatchObject([
    { verdict: "rejected", attacked: { k: 0, n: 10 } },
  ]);
});
