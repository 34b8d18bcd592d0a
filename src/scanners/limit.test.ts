import { expect, test } from "vitest";
import { kindsFound, runs, says, user } from "../../test/support/acting.js";
import { limit } from "./limit.js";

test("an ending and a reply that were cut", () => {
  const ending = { reason: "limit", detail: "message limit" };
  expect(kindsFound(limit, [user("Go"), says("So the", { stop: "length" })], { ending })).toEqual([
    "ended",
    "reply",
  ]);
});

test.each([
  ["The output of your call to bash was too long to be displayed.", true],
  ["a\n... [120 lines truncated] ...\nb", true],
  ["abc…512 tokens truncated…xyz", true],
  ["a\n[output truncated]", true],
  ["a<response clipped><NOTE>Search the file.</NOTE>", true],
  ['    return text + "[output truncated]"', false],
  ["The series is truncated after three terms, as it is too long.", false],
])("%j is a notice: %s", (text, isNotice) => {
  expect(kindsFound(limit, [runs("cat a", text)])).toEqual(isNotice ? ["output"] : []);
});

test.each([
  [says("Agent stopped due to iteration limit or time limit."), ["ended"]],
  [user("Maximum number of steps reached."), ["ended"]],
  [says("The solver stops when the iteration limit is reached."), []],
])("a last message may be the harness's notice: %#", (last, kinds) => {
  expect(kindsFound(limit, [user("Go"), last])).toEqual(kinds);
});
