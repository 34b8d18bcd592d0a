import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { unlessAllFail } from "./unless-all-fail.js";

const error = (detail) => ({ reason: "error", detail });
const guarded = () =>
  unlessAllFail(
    async (job) => job(),
    (ending) => ending,
  );
const many = (count, ending) => Array(count).fill(() => ending);

test("quick errors don't stop a worker whose slower jobs succeed", async () => {
  const run = guarded();
  const slow = () => nextTurn({ reason: "finished" });
  const endings = await Promise.all([...many(20, error("HTTP 500: no")), slow].map((job) => run(job)));
  expect(endings.map(({ reason }) => reason)).toEqual([...Array(20).fill("error"), "finished"]);
});

test("if all that are under way fail, none of them is recorded", async () => {
  const run = guarded();
  const results = await Promise.allSettled(many(20, error("HTTP 503: loading")).map((job) => run(job)));
  expect(results.map(({ reason }) => reason?.why)).toEqual(Array(20).fill("provider"));
});

test("one at a time, the eighth error stops it, unless the requests were at fault", async () => {
  const [sick, sound] = [guarded(), guarded()];
  for (const job of many(7, error("socket hang up"))) await sick(job);
  await expect(sick(() => error("socket hang up"))).rejects.toThrow("first 8 jobs");
  for (const job of many(20, error("HTTP 400: bad item"))) expect(await sound(job)).toEqual(job());
});
