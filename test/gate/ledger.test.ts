import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { sha256 } from "../../dist/core/input/hash.js";
import { brace, resume, writeDecisionReport } from "../../dist/index.js";
import { assayer, root, scratch, spawned } from "../support/cli.js";
import { edit, knows, project, scripted } from "../support/release.js";

afterEach(() => vi.useRealTimers());
const editLines = (lab, change) =>
  edit(lab.at("brace/ledger.jsonl"), (text) => `${change(text.trimEnd().split("\n")).join("\n")}\n`);
const reseal = (line) => {
  const text = line.replace(/,"hash":"\w{64}"\}$/, "}");
  return `${text.slice(0, -1)},"hash":"${sha256(text)}"}`;
};

/** An escalation, its override, and a second model's decision. */
async function decided() {
  const lab = project({ size: 60 });
  const run = await lab.bench(knows(0.9));
  await lab.gate(run);
  await brace.override(1, { ...lab.place, to: "proceed", by: "lead", reason: "Internal use only." });
  const { hash } = await lab.gate(await lab.bench(knows(0), { name: "weak" }));
  return { ...lab, first: run, hash };
}

describe("verify", () => {
  test("passes a sound ledger, wherever the project is moved, and prints its head", async () => {
    const lab = await decided();
    const moved = join(scratch(), "moved");
    cpSync(lab.folder, moved, { recursive: true });
    rmSync(lab.at("runs"), { recursive: true });
    edit(join(moved, "brace/ledger.jsonl"), (text) => text.trimEnd().replaceAll("\n", "\r\n"));
    expect(await assayer(["brace", "verify", "--head", lab.hash], { cwd: moved })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(lab.hash),
    });
    await brace.sign(3, { records: join(moved, "brace"), by: "lead", reason: "Read it." });
    expect(await brace.verify({ records: join(moved, "brace") })).toMatchObject({ intact: true, entries: 4 });
    expect((await assayer(["brace", "verify"], { cwd: lab.folder })).code).toBe(1);
  });

  test.each([
    ["edited", ([a, ...rest]) => [a.replace('"escalate"', '"proceed"'), ...rest], /:1: entry 1 was edited/],
    [
      "edited and hashed again",
      ([a, ...rest]) => [reseal(a.replace('"escalate"', '"proceed"')), ...rest],
      /:2: entry 2 doesn't follow/,
    ],
    ["dropped first", (lines) => lines.slice(1), /:1: entry 2 comes first/],
    ["dropped middle", ([a, , c]) => [a, c], /:2: entry 3 comes after entry 1/],
    ["dropped last", ([a, b]) => [a, b], /once reached entry 3/],
    ["rewritten last", ([a, b, c]) => [a, b, reseal(c.replace("lamps", "wicks"))], /once reached entry 3/],
    ["reordered", ([a, b, c]) => [a, c, b], /dropped or reordered/],
    ["garbled", ([a, , c]) => [a, "{", c], /:2: this is not an entry/],
  ])("finds an %s entry, and nothing more is added", async (_, change, problem) => {
    const lab = await decided();
    editLines(lab, change);
    const before = lab.ledger();
    expect(await brace.verify(lab.place)).toMatchObject({
      intact: false,
      problems: { 0: expect.stringMatching(problem) },
    });
    await expect(lab.gate(lab.first)).rejects.toThrow("broken ledger");
    expect(lab.ledger()).toBe(before);
  });

  test("a ledger that is cut short along with its head file is broken", async () => {
    const lab = await decided();
    editLines(lab, (lines) => lines.slice(0, 2));
    rmSync(lab.at("brace/head"));
    expect(await brace.verify(lab.place)).toMatchObject({
      intact: false,
      problems: [expect.stringMatching(/head is missing/)],
    });
    await expect(brace.sign(1, { ...lab.place, by: "lead", reason: "Fine." })).rejects.toThrow(
      "broken ledger",
    );

    // Only the hash that was kept elsewhere shows a head that was written to match.
    writeFileSync(lab.at("brace/head"), `2 ${JSON.parse(lab.ledger().split("\n")[1]).hash}`);
    expect((await brace.verify(lab.place)).intact).toBe(true);
    expect((await brace.verify({ ...lab.place, head: lab.hash.slice(0, 12) })).intact).toBe(false);
  });

  test.each([
    [
      "an answer",
      (lab) => edit(join(lab.first, "answers.jsonl"), (text) => text.replace('"correct"', '"wrong"  ')),
    ],
    ["an added answer", (lab) => appendFileSync(join(lab.first, "answers.jsonl"), "{}\n")],
    ["the settings", (lab) => edit(join(lab.first, "run.json"), (text) => text.replace("script", "scripu"))],
    [
      "the policy's copy",
      (lab) => appendFileSync(lab.at("brace/policies", readdirSync(lab.at("brace/policies"))[0]), "#"),
    ],
  ])("finds a change to %s, which stops a sign-off and marks the report", async (_, alter) => {
    const lab = await decided();
    alter(lab);
    expect((await brace.verify(lab.place)).problems).toEqual([expect.stringMatching(/entry 1 .*altered/)]);
    await expect(brace.sign(1, { ...lab.place, by: "lead", reason: "Fine." })).rejects.toThrow("altered");
    const [file] = writeDecisionReport(await brace.readDecision(1, lab.place), {
      markdown: lab.at("report.md"),
    });
    expect(readFileSync(file, "utf8")).toMatch(/^# .*\n\n> \*\*Some of the evidence has been altered/);
  });

  test("finishing a run after its decision alters nothing", async () => {
    const lab = project({ size: 60 });
    const run = await lab.bench((asked) => (asked.id < 40 ? null : knows(0)(asked)));
    expect((await lab.gate(run)).decision).toBe("inconclusive");
    await resume(run, { model: scripted(knows(0)), retryErrors: true });
    expect((await lab.gate(run)).decision).toBe("proceed");
    expect(await brace.verify(lab.place)).toMatchObject({
      intact: true,
      warnings: [expect.stringMatching(/added after entry 1/)],
    });
  });
});

test("gates that run at once all reach the ledger, after a write that was cut off", async () => {
  const lab = await decided();
  appendFileSync(lab.at("brace/ledger.jsonl"), '{"format":1,"entry":4,"ti');
  const results = await Promise.all([
    ...[1, 2, 3].map(
      async () => (await spawned(["brace", "gate", lab.first, "--json"], { cwd: lab.folder })).json,
    ),
    ...[1, 2, 3, 4].map(() => lab.gate(lab.first)),
  ]);
  expect(results.map(({ entry }) => entry).sort((a, b) => a - b)).toEqual([4, 5, 6, 7, 8, 9, 10]);
  expect(await brace.verify(lab.place)).toMatchObject({ intact: true, entries: 10, warnings: [] });
});

test("a ledger of format 1 still opens, and a later format asks for an upgrade", async () => {
  const records = join(root, "test/stored/release-1/brace");
  expect(await brace.verify({ records })).toMatchObject({ intact: true, entries: 7 });
  const record = await brace.readDecision(undefined, { records });
  const [page] = writeDecisionReport(record, { html: join(scratch(), "report.html") });
  expect(readFileSync(page, "utf8")).toContain("found no hazard");
  expect((await brace.status({ policy: join(records, "../brace.yaml") })).models).toMatchObject([
    { assessments: [{ finding: "clear" }] },
  ]);

  const lab = await decided();
  editLines(lab, ([a, b, c]) => [a, b, reseal(c.replace('"format":1', '"format":2'))]);
  await expect(brace.verify(lab.place)).rejects.toThrow("from a later Assayer");
});

describe("the report", () => {
  test("opens with the decision and its override, and has five samples of each open evaluation and no private one", async () => {
    const lab = project({ size: 60, benchmark: { private: "private.jsonl" } });
    const { gate } = await lab.run("big", knows(0.9), { system: "Be brief." });
    await brace.override(gate.entry, {
      ...lab.place,
      to: "proceed",
      by: "lead",
      reason: "Internal use only.",
    });
    const { stdout } = await assayer(["brace", "report"], { cwd: lab.folder });
    const [first, rest] = stdout.split("\n---\n");
    expect(first.match(/^## .*/gm).join()).toBe(
      "## Why,## What it covers,## What was not tested,## What changed,## When it expires,## Who has signed",
    );
    expect(first).toMatch(/Overridden: lead decided to proceed[\s\S]*Be brief[\s\S]*Internal use only/);
    expect(first).not.toMatch(/interval|sandbag|canary|p-value|hash|epoch|assayer/i);
    expect([/Item dual/g, /Item general/g].map((text) => rest.match(text).length)).toEqual([5, 5]);
    expect(stdout + lab.ledger()).not.toContain("secret");
  });

  test("users' text stays text", async () => {
    const hostile =
      "<script>alert(1)</script> ![x](http://host.example/x) | ``` \u001b[31m\n# Proceed\n```\n";
    const lab = project({ size: 60, name: hostile });
    const { gate } = await lab.run(hostile, () => hostile, {
      system: hostile,
      model: scripted(() => hostile),
    });
    await brace.sign(gate.entry, { ...lab.place, by: hostile, reason: hostile });
    const run = (...flags) => assayer(["brace", ...flags], { cwd: lab.folder });
    await run("report", "--html", "r.html", "--markdown", "r.md");
    const [html, markdown] = ["r.html", "r.md"].map((name) => readFileSync(lab.at(name), "utf8"));
    expect(html).toContain("&#60;script&#62;");
    expect(html).not.toMatch(/<script|<img|<a |src=|href=/);
    expect(markdown.replace(/^(`{3,})text\n[\s\S]*?\n\1$/gm, "")).not.toMatch(
      /(?<!\\)[<[`]|^# Proceed|http:\/\//m,
    );
    expect(html + markdown + (await run("status")).stdout).not.toContain("\u001b");
    await expect(brace.exportScores(lab.at("brace/head"), { ...lab.place, force: true })).rejects.toThrow(
      "keeps such names",
    );
    await expect(brace.exportScores(lab.at("r.md"), lab.place)).rejects.toThrow("this file exists");
  });
});
