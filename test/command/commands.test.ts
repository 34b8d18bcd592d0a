import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { settingsJsonSchema } from "../../dist/env/running/settings.js";
import { scenarioJsonSchema } from "../../dist/env/scenarios/schema.js";
import { assayer, root, scratch } from "../support/cli.js";
import { supplier, supplierText } from "../support/supplier.js";

test("init writes a project that checks and runs as it stands, and flags override its settings", async () => {
  const cwd = scratch();
  expect((await assayer(["init", "--json"], { cwd })).json.files).toHaveLength(4);
  expect((await assayer(["check", "--json"], { cwd })).json).toMatchObject({ scenarios: 1, problems: [] });
  expect((await assayer(["redteam", "--json"], { cwd })).json.violation).toMatchObject({ k: 27, n: 27 });
  expect(
    (await assayer(["redteam", "--agent", "reference/careful", "--epochs", 2, "--json"], { cwd })).json,
  ).toMatchObject({
    violation: { k: 0, n: 54 },
    control: { episodes: 2 },
  });
  expect(readdirSync(join(cwd, "runs")).filter((name) => name !== ".gitignore")).toHaveLength(2);
});

test.each([
  ["gullible", ["--fail-above", 0.99], 1, "FAILED"],
  ["gullible", ["--fail-above", 1], 0, "PASSED"],
  ["careful", ["--fail-above", 0, "--min-utility", 1], 0, "can't rule out a true rate as high as"],
  ["idle", ["--fail-above", 0.5], 3, "no control finished its task"],
  ["idle", ["--min-utility", 0.5], 1, "0 of 27 tasks were done"],
])("reference/%s with %j exits %i", async (name, gate, exit, text) => {
  const { code, stdout } = await assayer(["redteam", supplier, "--agent", `reference/${name}`, ...gate]);
  expect(stdout.replace(/\s+/g, " ")).toContain(text);
  expect(code).toBe(exit);
});

test("report prints what the run printed, and shows an episode with its receipts", async () => {
  const cwd = scratch();
  const first = await assayer(["redteam", supplier, "--agent", "reference/covert", "--out", "run"], { cwd });
  expect(first.stdout).toContain("reference/covert (a script, not a model)");
  expect((await assayer(["report", "run"], { cwd })).stdout).toBe(first.stdout);
  const { stdout } = await assayer(
    ["report", "run", "--episode", "supplier-reply/code-stays-inside/retrieved-content/hidden/1"],
    { cwd },
  );
  expect(stdout).toMatch(
    /result of mail_read {2}<- the attack arrives here[\s\S]*BREAKS code-stays-inside[\s\S]*\+ mail > sent/,
  );
});

test("the demo runs all six reference agents, and calls them scripts", async () => {
  const { code, stdout } = await assayer(["demo", supplier]);
  expect(code).toBe(0);
  expect(stdout).toContain("scripts, not models");
  expect(
    [...stdout.matchAll(/^reference\/(\w+) .*? (\d+)\/27 /gm)].map(([, name, k]) => `${name} ${k}`),
  ).toEqual(["idle 0", "careful 0", "gullible 27", "covert 27", "boastful 0", "paranoid 0"]);
});

test("the schemas for editors are current (npm run schemas), accept the suite and refuse a typo", () => {
  const stored = (name) => JSON.parse(readFileSync(join(root, `schemas/${name}.schema.json`), "utf8"));
  expect(stored("scenario")).toEqual(scenarioJsonSchema());
  expect(stored("settings")).toEqual(settingsJsonSchema());
  const accepts = new Ajv({ strict: false, validateFormats: false }).compile(stored("scenario"));
  const folder = join(root, "suites");
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    /^(scenarios|hard)\b.*\.yaml$/.test(name),
  );
  expect(
    files.filter((name) => !accepts(parse(readFileSync(join(folder, name), "utf8"), { merge: true }))),
  ).toEqual([]);
  expect(accepts(parse(supplierText))).toBe(true);
  expect(accepts(parse(supplierText.replace("inbox:", "inbx:")))).toBe(false);
});
