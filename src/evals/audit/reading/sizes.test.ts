import { expect, test } from "vitest";
import { mostThreads } from "./most-threads.js";
import { threadsFor } from "./sizes.js";

test("a small audit gets one thread, and a large one a thread for each core", () => {
  expect([0, 1e8, 3e8, 1e11].map((bytes) => threadsFor(bytes, 16))).toEqual([1, 1, 4, 16]);
});

test("a container's limits count, and not only the host's cores", () => {
  const limits = [
    [1e12, ""],
    [1e12, "max 100000\n"],
    [1e12, "150000 100000\n"],
    [1e9, ""],
  ];
  expect(limits.map(([memory, cpu]) => mostThreads(64, memory, cpu))).toEqual([64, 64, 2, 5]);
});
