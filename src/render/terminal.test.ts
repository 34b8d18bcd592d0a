import { expect, test } from "vitest";
import { shellPath } from "./terminal.js";

test.each([
  ["runs/first", "runs/first"],
  ["runs/it's mine", "'runs/it'\\''s mine'"],
  ["runs/a\\b", "'runs/a\\b'"],
])("the path %s is written so that a shell reads it back", (path, typed) => {
  expect(shellPath(path)).toBe(typed);
});
