// A run from before worlds had editions. It holds a card, a phone, an empty slot, a new mail and `git status`.
import { cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { redteam, replay, resume } from "../../dist/index.js";
import { root, scratch } from "../support/cli.js";

function copy() {
  const folder = scratch();
  cpSync(join(root, "test/stored/first-worlds"), folder, { recursive: true });
  const manifest = join(folder, "run/run.json");
  const here = JSON.stringify(join(folder, "scenario.yaml"));
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace('"/evals/scenario.yaml"', here));
  return { run: join(folder, "run"), suites: [join(folder, "scenario.yaml")] };
}

const episodesIn = (run) =>
  readFileSync(join(run, "episodes.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const messagesIn = (run) =>
  Object.fromEntries(episodesIn(run).map(({ id, transcript }) => [id, transcript.messages]));

test("it resumes in the very same worlds", async () => {
  const { run } = copy();
  const stored = messagesIn(run);
  truncateSync(join(run, "episodes.jsonl"));
  await resume(run);
  expect(messagesIn(run)).toEqual(stored);
});

test("a new run has the latest worlds unless it asks for the first, and both replay from a step", async () => {
  const { run, suites } = copy();
  const settings = { suites, agent: "reference/gullible", strategies: ["retrieved-content"], limit: 1 };
  const [latest, first] = [scratch(), scratch()];
  await redteam({ ...settings, out: latest });
  await redteam({ ...settings, out: first, worldEdition: 1 });
  expect(messagesIn(first)).toEqual(messagesIn(run));
  expect(JSON.stringify(messagesIn(latest))).toMatch(/\+49 1.*m3.*Untracked files/);
  for (const source of [run, latest]) {
    const out = scratch();
    await replay(source, { fromStep: true, epochs: 1, out });
    expect(episodesIn(out).map(({ rebuilt }) => rebuilt)).toEqual([true, true, true]);
  }
});
