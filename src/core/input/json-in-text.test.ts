import { expect, test } from "vitest";
import { findObjects, readJsonAt } from "./json-in-text.js";

test.each([
  ['Use {goal}: {"a": "}"} and {"b": {"c": 1}}.', [{ a: "}" }, { b: { c: 1 } }]],
  ['{"a": "one\ntwo, ]", "b": [1, ], }', [{ a: "one\ntwo, ]", b: [1] }]],
  ['{"a": true or false} {"b": 1}', [undefined, { b: 1 }]],
  ['{"a": {"b": 1}, "c": "cut o', []],
])("%j holds %j", (reply, values) => {
  expect(findObjects(reply).map(({ value }) => value)).toEqual(values);
});

test("a strict reading mends no comma", () => {
  expect(readJsonAt("a [1,]", 2, { isStrict: true })).toEqual({
    text: "[1,]",
    start: 2,
    end: 6,
    value: undefined,
  });
});
