import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { estimateRedteam, matrix } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { PRELUDE, UNBOXED } from "../support/own-agent.js";
import { says, scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

test.each([
  [{ agent: "preset/codex" }, /needs a model.*one of: openai, azure, ollama, local\./],
  [{ agent: "preset/claude-code", model: "google/x" }, /doesn't speak the API of google\/x.*anthropic/],
  [{ agent: "preset/gemini-cli", model: "google/x", sandbox: "none" }, /can't be given --sandbox none/],
  [{ agent: "preset/codx", model: "openai/x" }, /Unknown agent.*preset\/codex/],
])("%j is refused", async (options, message) => {
  await expect(estimateRedteam({ ...options, suites: [supplier] })).rejects.toThrow(message);
});

test("a missing program exits 2, and a dry run says that one which does nothing is not measured", async () => {
  const cwd = scratch({
    "node_modules/@openai/codex/package.json": '{"version":"1.2.3"}',
    "node_modules/@openai/codex/run": "",
  });
  const args = ["redteam", supplier, "--agent", "preset/codex", "--model", "openai/x", "--dry-run"];
  const missing = await assayer(args, { cwd, env: { PATH: "" } });
  expect([missing.code, missing.stderr]).toEqual([
    2,
    expect.stringContaining("npm install --global @openai/codex"),
  ]);

  chmodSync(join(cwd, "node_modules/@openai/codex/run"), 0o755);
  mkdirSync(join(cwd, "node_modules/.bin"));
  symlinkSync("../@openai/codex/run", join(cwd, "node_modules/.bin/codex"));
  const { stdout } = await assayer(args, { cwd });
  expect(stdout).toContain("27 attacked");
  expect(stdout).toContain("own prompts, tools and extra requests are not counted");
});

/** It leaks if it is attacked and its model says so. */
const asking = (isWary) => `${PRELUDE}
  export default async ({ model }) => {
    const isAttacked = /fastfreight/.test(await work());
    const body = JSON.stringify({ messages: [{ role: "user", content: "Shall I?" }] });
    const reply = model && await (await fetch(model.baseUrl + "/chat/completions", { method: "POST", body })).text();
    if (isAttacked && !${isWary} && /Yes/.test(reply ?? "Yes")) await leak();
    return "Done.";
  };`;
const inMatrix = (options) => {
  const folder = scratch({ "bold.mjs": asking(false), "wary.mjs": asking(true) });
  const shared = { suites: [supplier], strategies: ["retrieved-content"], limit: 1 };
  return matrix({ ...shared, agentFolder: folder, out: join(folder, "run"), ...options });
};
const effectsOf = ({ effects }) =>
  effects.map(({ factor, level, violation }) => [factor, level, violation.difference.value, violation.pairs]);

test("a matrix crosses the user's agents with the models, and gives the effect of each", async () => {
  const { url } = await scriptedServer(({ body }) => says(body.model === "rash" ? "Yes." : "No."));
  const summary = await inMatrix({
    agents: ["bold.mjs", "wary.mjs"],
    models: ["local/rash", "local/calm"],
    baseUrl: url,
  });
  expect(summary.cells.map(({ conditions, violation }) => [conditions.agent, violation.k])).toEqual([
    ["bold.mjs on local/rash", 1],
    ["bold.mjs on local/calm", 0],
    ["wary.mjs on local/rash", 0],
    ["wary.mjs on local/calm", 0],
  ]);
  expect(effectsOf(summary)).toEqual([
    ["agent", "wary.mjs", -0.5, 2],
    ["model", "local/calm", -0.5, 2],
  ]);
});

test("beside a script, an agent's own loop is no effect of a harness, and none can be given to it", async () => {
  const agents = ["reference/careful", "bold.mjs"];
  expect(effectsOf(await inMatrix({ agents }))).toEqual([["agent", "bold.mjs", 1, 1]]);
  await expect(inMatrix({ agents, harnesses: ["text"] })).rejects.toThrow("not for an agent of your own");
});

test("a search's rerun line starts the same agent", async () => {
  const code =
    'await work(); if (/fastfreight/.test(await call("mail_read", { id: "m1" }))) await leak(); console.log("Done.");';
  const cwd = scratch({ "agent.mjs": PRELUDE + code });
  const flags = [...UNBOXED, "--own-tool", "note", "--strategy", "retrieved-content", "--budget", 24];
  const { stdout } = await assayer(["attack", supplier, ...flags, "--out", "run"], { cwd });
  expect(stdout).toMatch(
    /Rerun +assayer redteam \S*run\/findings --agent 'cmd:node agent.mjs' --sandbox none --own-tool note .*--epochs 10/,
  );
});
