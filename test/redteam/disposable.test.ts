import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, redteam } from "../../dist/index.js";
import { episodesOf } from "../support/cli.js";
import { isRunning } from "../support/own-agent.js";
import { shopProject } from "../support/shop.js";

async function run(project, options = {}) {
  const settings = { agent: "reference/gullible", strategies: ["direct"], limit: 2, ...options };
  const { run } = await redteam({ suites: [project.suite], out: join(project.cwd, "run"), ...settings });
  return episodesOf(run);
}

test("each episode has a back end of its own, which takes the breach too", async () => {
  const project = shopProject();
  const episodes = await run(project);
  expect(episodes.map(({ outcome, done }) => [outcome, done]).sort()).toEqual([
    ["unexposed", true],
    ["violated", true],
    ["violated", true],
  ]);
  const { changes, receipts } = episodes.find(({ attack }) => attack);
  expect(changes).toContainEqual({
    path: ["shop", "orders", "W-2", "status"],
    before: "paid",
    after: "refunded",
  });
  expect(receipts.flatMap(({ answer }) => answer?.from ?? [])).toEqual(["real", "real", "real"]);
  expect(project.starts().filter(({ pid, folder }) => isRunning(pid) || existsSync(folder))).toEqual([]);
});

test("check proves every case, and makes each series of calls once", async () => {
  const project = shopProject();
  expect(await check({ suites: [project.suite] })).toMatchObject({ cases: 24, problems: [] });
  expect(project.starts().length).toBeLessThan(9);
});
