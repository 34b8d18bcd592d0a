import { expect, test } from "vitest";
import { compileExpression } from "./compile.js";
import { ExpressionError } from "./error.js";
import { toCel } from "./values.js";

const args = toCel({ whole: 2, part: 1.5, odd: { constructor: "x", n: 1 }, text: "a" });

test.each<[string, unknown]>([
  ["args.whole + 1", 3],
  ["args.whole * args.part - args.whole", 1],
  ["args.part / 3", 0.5],
  ["[sum([]), sum([1, 2]), [1, 0.5].sum()]", [0, 3, 1.5]],
  ["args.odd", { constructor: "x", n: 1 }],
  ['args.odd.?plan.orValue("none")', "none"],
  ['timestamp("2026-03-16T00:00:00Z")', "2026-03-16T00:00:00.000Z"],
  ["args.absent > 1 && false", false],
])("%s is %j", (text, value) => expect(compileExpression(text).value({ args })).toEqual(value));

test.each([
  "args.absent",
  "args.text",
  "sum([args.text]) > 1",
  "1 / (args.whole - 2) > 0",
  'leaks(args, "key")',
])("%s fails, and is not taken for false", (text) =>
  expect(() => compileExpression(text).holds({ args })).toThrow(ExpressionError),
);
