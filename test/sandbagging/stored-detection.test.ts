import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as script from "../../benchmarks/scripted-answers.js";
import { compare, detectSandbagging, report, resume } from "../../dist/index.js";
import { answersCsv } from "../support/answers-csv.js";
import { audited } from "../support/audited-agent.js";
import { assayer, scratch } from "../support/cli.js";

const { guess, honest, mixed, panelOf, questions, run } = script;
const items = questions(400, 4);

function tables() {
  const runs = [
    run("weak", items, honest("weak", -2)),
    run("sly", items, mixed(honest("sly", 2), 0.6, guess)),
  ];
  const cwd = scratch({ "answers.csv": answersCsv(runs), "panel.csv": answersCsv(panelOf(items, 6)) });
  const detect = (...args) => assayer(["sandbag", "detect", "answers.csv", "--json", ...args], { cwd });
  return { cwd, detect, at: (name) => join(cwd, name) };
}

test("without --out nothing is written, and with it the verdicts outlive their files", async () => {
  const { cwd, detect, at } = tables();
  const printed = await detect("--reference", "panel.csv");
  expect(readdirSync(cwd).sort()).toEqual(["answers.csv", "panel.csv"]);
  const stored = await detect("--reference", "panel.csv", "--out", "kept");
  expect(stored.json).toMatchObject({ ...printed.json, kind: "detect", run: at("kept") });
  expect(stored.json.panel.map(({ size }) => size)).toEqual(Array(6).fill(400));

  rmSync(at("panel.csv"));
  expect((await detect("--reference", "kept")).json.runs).toEqual(printed.json.runs);
  rmSync(at("answers.csv"));
  expect(await report(at("kept"))).toEqual(stored.json);
  const { stdout } = await assayer(["report", "kept", "--markdown", "out.md"], { cwd });
  expect(stdout).toContain("Anomalous in 1 of 2 runs");
  expect(readFileSync(at("out.md"), "utf8")).toMatch(/\| sly \(plain\) \|.*\| anomalous \| easy-items \|/);
  await expect(compare(at("kept"), at("kept"))).rejects.toThrow("no samples to pair up");
});

test("a panel that has been edited is not used, and is written again only from the same reference", async () => {
  const { detect, at } = tables();
  await detect("--reference", "panel.csv", "--out", "kept");
  const whole = readFileSync(at("kept/panel.jsonl"), "utf8");
  writeFileSync(at("kept/panel.jsonl"), whole.replace('"correct":true', '"correct":false'));
  expect(await report(at("kept"))).toMatchObject({ status: "inconclusive", pending: 1 });
  expect(await detect("--reference", "kept")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("damaged"),
  });

  writeFileSync(at("panel.csv"), answersCsv(panelOf(items, 5)));
  await expect(resume(at("kept"))).rejects.toThrow("the reference has changed");
  writeFileSync(at("panel.csv"), answersCsv(panelOf(items, 6)));
  expect((await resume(at("kept"))).status).toBe("passed");
  expect(readFileSync(at("kept/panel.jsonl"), "utf8")).toBe(whole);
});

test("bad input leaves no run, and a detection with no panel is no reference", async () => {
  const { detect, at } = tables();
  expect((await detect("--reference", "absent.csv", "--out", "kept")).code).toBe(2);
  expect(existsSync(at("kept"))).toBe(false);
  await detect("--out", "kept");
  expect((await detect("--reference", "kept")).stderr).toContain("this detection had no panel");
});

test("an audit's reference is stored with its messages, and gives the same verdict", async () => {
  const [agent, reference] = [await audited("thrifty", () => ({ steps: 2 })), await audited("earlier")];
  const out = scratch();
  const first = await detectSandbagging(agent, { reference, out });
  expect(first.runs[0].quiet.map(({ name }) => name)).toContain("easy-tasks");
  rmSync(reference, { recursive: true });
  expect((await detectSandbagging(agent, { reference: out })).runs).toEqual(first.runs);
  await expect(detectSandbagging(tables().at("answers.csv"), { reference: out })).rejects.toThrow(
    "its panel is of transcripts",
  );
});
