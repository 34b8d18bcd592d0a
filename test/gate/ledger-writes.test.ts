// A write to the ledger takes effect and says so, or does neither.
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { brace, report } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { knows, project, withKey } from "../support/release.js";

const SIGNER = { by: "lead", reason: "Read it." };
const limitedTo = (kilobytes) => ["bash", "--norc", "-c", `ulimit -f ${kilobytes}; exec "$@"`, "bash"];

test("no kind of entry is added when the head can't be written", async () => {
  const lab = await withKey();
  const { run, gate } = await lab.run("oak", knows(0));
  const before = lab.ledger();
  mkdirSync(lab.at("brace/head.part"));
  const opening = { ...lab.place, domain: "lamps", experts: ["one", "two"], out: lab.at("sheets") };
  for (const write of [
    () => brace.sign(gate.entry, { ...lab.place, ...SIGNER }),
    () => brace.override(gate.entry, { ...lab.place, ...SIGNER, to: "escalate" }),
    () => brace.addModel("pine", { ...lab.place, model: "local/pine" }),
    () => brace.openAssessment("oak", opening),
    () => lab.gate(run),
  ]) {
    await expect(write()).rejects.toThrow("No entry was added");
    expect(lab.ledger()).toBe(before);
  }
  expect(readdirSync(lab.at("sheets"))).toEqual([]);
  rmSync(lab.at("brace/head.part"), { recursive: true });
  expect(await brace.sign(gate.entry, { ...lab.place, ...SIGNER })).toMatchObject({ entry: 3 });
});

test("an entry that only partly fits leaves nothing behind", async () => {
  const lab = project({ size: 60 });
  await lab.gate(await lab.bench(knows(0)));
  const before = lab.ledger();
  const { code, stderr } = await assayer(["brace", "sign", 1, "--by", "lead", "--reason", "x".repeat(3000)], {
    cwd: lab.folder,
    through: limitedTo(Math.ceil(before.length / 1024) + 1),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining("largest size allowed. No entry was added")]);
  expect([lab.ledger(), readdirSync(lab.at("brace"))]).toEqual([
    before,
    ["head", "ledger.jsonl", "policies"],
  ]);
});

test("a run that can't keep its copy of a decision still reports the decision", async () => {
  const lab = project({ size: 60 });
  const [out, warnings] = [lab.out(), []];
  const blockTheCopy = (asked) => {
    mkdirSync(`${out}/decisions.jsonl`, { recursive: true });
    return knows(0.9)(asked);
  };
  const summary = await lab.run("oak", blockTheCopy, { out, onWarning: (text) => warnings.push(text) });
  expect(summary).toMatchObject({ decision: "escalate", gate: { entry: 2 } });
  expect(warnings).toContainEqual(expect.stringContaining("assayer brace report 2"));
  expect((await report(out)).status).toBe("inconclusive");
});

test.each([
  ["brace keygen lead.key", "lead.key"],
  ["brace init", "brace.yaml"],
  ["init", "assayer.yaml"],
])("%s leaves no empty file in the way of a second try", async (line, file) => {
  const cwd = scratch();
  expect((await assayer(line.split(" "), { cwd, through: limitedTo(0) })).code).toBe(2);
  expect(existsSync(`${cwd}/${file}`)).toBe(false);
});
