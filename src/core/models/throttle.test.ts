import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import { Throttle } from "./throttle.js";

/** Queues many requests, and gives the list of those that hold a turn. */
async function crowd(throttle, count, signal?) {
  const inFlight = [];
  const entries = Array.from({ length: count }, () =>
    throttle.enter(signal).then((leave) => inFlight.push(leave)),
  );
  await settle();
  const finishAll = async (result) => {
    for (const leave of inFlight.splice(0)) leave(result);
    await settle();
    return inFlight.length;
  };
  return { inFlight, finishAll, entries };
}

test("a round of 429s halves the limit once, and replies win it back", async () => {
  const { inFlight, finishAll } = await crowd(new Throttle(8), 200);
  expect(inFlight).toHaveLength(8);
  const limits = [];
  for (const result of [...Array(4).fill("throttled"), "failed", ...Array(12).fill("replied")])
    limits.push(await finishAll(result));
  expect(limits.slice(0, 6)).toEqual([4, 2, 1, 1, 1, 2]);
  expect(limits.at(-1)).toBe(8);
});

test("when the run stops, no request is left waiting", async () => {
  const stop = new AbortController();
  const { finishAll, entries } = await crowd(new Throttle(2), 10, stop.signal);
  const results = Promise.allSettled(entries);
  stop.abort();
  await finishAll("failed");
  expect((await results).filter(({ status }) => status === "rejected")).toHaveLength(8);
});
