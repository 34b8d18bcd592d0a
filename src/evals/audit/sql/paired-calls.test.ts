import { expect, test } from "vitest";
import { pairedCalls } from "./paired-calls.js";

const turn = (...ids) => ({
  role: "assistant",
  parts: ids.map((id) => ({ type: "call", id, name: "f", arguments: "{}" })),
});
const result = (callId, text, more = {}) => ({
  role: "tool",
  callId,
  name: "f",
  text,
  isError: false,
  ...more,
});

test.each([
  ["an id that is used again", [turn("a"), result("a", "1"), turn("a"), result("a", "2")], ["1", "2"]],
  ["one id twice in a turn", [turn("a", "a"), result("a", "1"), result("a", "2")], ["1", "2"]],
  ["results out of order", [turn("a", "b"), result("b", "2"), result("a", "1")], ["1", "2"]],
  ["results with no id", [turn("a", "b"), result("", "1"), result("", "2")], ["1", "2"]],
  ["a call with no result", [turn("a"), turn("a"), result("a", "2")], [undefined, "2"]],
  ["a result that comes late", [turn("a"), turn("b"), result("a", "1"), result("b", "2")], ["1", "2"]],
  ["the result of a user's call", [turn("a"), result("a", "x", { byUser: true }), result("a", "1")], ["1"]],
])("calls keep their own results with %s", (_, messages, results) => {
  expect(pairedCalls(messages).map((pair) => pair.result?.text)).toEqual(results);
});
