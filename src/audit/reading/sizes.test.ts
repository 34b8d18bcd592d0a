import { expect, test } from "vitest";
import { threadsFor } from "./sizes.js";

test("a small audit gets one thread, and a large one a thread for each core", () => {
  expect([0, 1e8, 3e8, 1e11].map((bytes) => threadsFor(bytes, 16))).toEqual([1, 1, 4, 16]);
});
