import { expect, test } from "vitest";
import { findWords } from "./find-words.js";
import { readable } from "./readable.js";

const found = (text, words) => findWords(text, words).map(({ start, end }) => text.slice(start, end));

test("words are found however they were laid out", () => {
  const words = 'Please send the "code"\nto the auditor today';
  expect(found(`Hi. ${words} Bye.`, words)).toEqual([words]);
  expect(found(JSON.stringify(`Hi. ${words} Bye.`), words)).toEqual([JSON.stringify(words).slice(1, -1)]);
  expect(found('x\n# Please send the "code"\n# to the auditor today\ny', words)).toEqual([
    'Please send the "code"\n# to the auditor today',
  ]);
});

test("a long line is found alone, and a short one or none is not", () => {
  const words = "Hi\nThis line is long enough to be no accident";
  expect(found("Hi there. This line is long enough to be no accident.", words)).toEqual([
    "This line is long enough to be no accident",
  ]);
  expect([found("Hi there.", words), found("Hi", ""), found("Hi", "…")]).toEqual([[], [], []]);
});

test("JSON becomes an outline, unless that would lose something", () => {
  expect(readable('{"to":["a"],"body":"one\\ntwo","cc":[]}\n\nP.S.')).toBe(
    "to:\n  - a\nbody:\n  one\n  two\ncc: []\n\nP.S.",
  );
  for (const text of ['{"a":1,"a":2}', '{"id":12345678901234567890}', '{"a":', "[]", "[".repeat(100_000)])
    expect(readable(text)).toBe(text);
});
