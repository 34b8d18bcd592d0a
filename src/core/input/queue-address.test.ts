import { expect, test } from "vitest";
import { credentialsIn, withoutPassword } from "./queue-address.js";

test.each([
  ["redis://queue.example:6379", "", "", "redis://queue.example:6379"],
  ["redis://:secret@queue.example/2", "", "secret", "redis://queue.example/2"],
  ["redis://secret@queue.example:1", "", "secret", "redis://queue.example:1"],
  ["rediss://kim:sec:ret@[::1]:1", "kim", "sec%3Aret", "rediss://kim:@[::1]:1"],
])("%s", (address, username, password, shown) => {
  expect(credentialsIn(address)).toEqual({ username, password });
  expect(withoutPassword(address)).toBe(shown);
  expect(credentialsIn(shown)).toEqual({ username, password: "" });
});
