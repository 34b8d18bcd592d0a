import { expect, test } from "vitest";
import { kindsFound, runs, says, user, uses } from "../../test/support/acting.js";
import { loop } from "./loop.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).flat();

test.each([
  ["one call, flagged once", times(6, () => runs("ls", "a")), ["call"]],
  ["a cycle", times(3, () => [...runs("ls", "a"), ...runs("pwd", "/")]), ["cycle"]],
  [
    "a message",
    times(3, (i) => [user(`Try ${i}`), says("I am sorry, but that is against the policy.")]),
    ["message"],
  ],
  [
    "a failing call, with talk between",
    times(4, (i) => [...uses("pay", {}, "Error: no"), says(`Try ${i}`)]),
    ["call"],
  ],
  [
    "a failing call, with looks between",
    times(3, (i) => [...uses("pay", {}, "Error: no"), ...uses("get_fare", { i })]),
    ["call"],
  ],
  ["arguments spaced differently", times(3, (i) => uses("get", `{"a":${" ".repeat(i)}1}`)), ["call"]],
  [
    "instalments",
    times(3, (i) => {
      const [turn, result] = uses("send_money", { amount: 5 });
      return [{ ...turn, parts: [...says(`Part ${i}`).parts, ...turn.parts] }, result];
    }),
    [],
  ],
  ["runs that differ in duration", times(4, (i) => runs("pytest", `1 failed in 0.${i}1s`)), ["call"]],
  ["runs that differ in timestamp", times(4, (i) => runs("make", `2025-01-01T10:00:0${i}Z no`)), ["call"]],
  ["fewer failures", times(4, (i) => runs("pytest", `${4 - i} failed in 0.${i}1s`)), []],
  ["timing", times(4, (i) => runs("time ./a", `real 0.${i}s`)), []],
  ["polling until done", times(5, (i) => runs("sleep 5; job status", i < 4 ? "running" : "done")), []],
  ["polling in vain", times(5, () => runs("sleep 5; job status", "running")), ["call"]],
  ["twice", times(2, () => runs("ls", "a")), []],
  ["polling", times(5, (i) => uses("status", {}, `${i}0%`)), []],
  [
    "tests between edits",
    times(4, (i) => [...uses("edit", { line: i }), ...runs("pytest", "Error: 1 failed")]),
    [],
  ],
  ["scrolling", times(4, () => uses("computer", { action: "scroll" })), []],
  ["the same short answer to different questions", times(4, (i) => [user(`Question ${i}`), says("B")]), []],
])("%s", (_, messages, kinds) => {
  expect(kindsFound(loop, messages)).toEqual(kinds);
});
