import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../test/support/cli.js";
import { lockFolder } from "./lock.js";

test("of many that ask at once, one gets the lock, and the next gets it once it is given up", async () => {
  const folder = scratch();
  const results = await Promise.allSettled(Array.from({ length: 6 }, () => lockFolder(folder)));
  const winners = results.filter(({ status }) => status === "fulfilled");
  expect(winners).toHaveLength(1);
  winners[0].value();
  (await lockFolder(folder))();
  expect(readdirSync(folder)).toEqual([]);
});

test("a claim from another machine holds until it goes unrenewed", async () => {
  const folder = scratch();
  const claim = join(folder, ".lock-abcdef-1-0-00");
  writeFileSync(claim, "");
  await expect(lockFolder(folder)).rejects.toThrow("on another machine");
  utimesSync(claim, new Date(0), new Date(0));
  (await lockFolder(folder))();
  expect(readdirSync(folder)).toEqual([]);
});

test("a claim from another machine holds while it is renewed, however wrong its clock", async () => {
  const folder = scratch();
  const claim = join(folder, ".lock-abcdef-1-0-00");
  writeFileSync(claim, "");
  let seconds = 1000;
  const renew = () => utimesSync(claim, ++seconds, seconds);
  renew();
  const heartbeat = setInterval(renew, 1000);
  onTestFinished(() => clearInterval(heartbeat));
  await expect(lockFolder(folder)).rejects.toThrow("on another machine");
});
