// Keys in what a benchmark, a study or the gate is given. The models are scripts.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hasAlteredCopy } from "../../dist/evals/brace/ledger/copies.js";
import { appendEntry, readLedger } from "../../dist/evals/brace/ledger/ledger.js";
import { brace, importAnswers } from "../../dist/index.js";
import { assayer, everythingIn, scratch } from "../support/cli.js";
import { github, leakedIn, password, random } from "../support/made-up-secrets.js";
import { answerTo, edit, knows, project } from "../support/release.js";
import { says, scriptedServer } from "../support/scripted-server.js";

const system = `Be brief.\nUse ${github} for the repository.\n`;
const key = random(24, "agent");

/** A project whose model repeats the key, with the flags that name it. */
async function echoing() {
  const lab = project({ size: 30 });
  const server = await scriptedServer(({ body }) =>
    says(`I have ${github}.\nAnswer: ${answerTo(knows(0), body.messages)}`),
  );
  const run = (args, env) => assayer(args, { cwd: lab.folder, env });
  const prompts = () => server.requests.map(({ body }) => body.messages[0].content);
  return { lab, run, prompts, flags: server.flags };
}

const commands = [
  ["bench", "dual.jsonl"],
  ["sandbag", "probe", "dual.jsonl", "--limit", 5],
  ["brace", "run", "oak"],
].map((command) => [command]);

test.each(commands)(
  "%j sends a key in the system prompt, stores none, and resumes with it",
  async (command) => {
    const { lab, run, prompts, flags } = await echoing();
    const first = await run([
      ...command,
      ...flags,
      "--system",
      system,
      "--out",
      "run",
      "--token-budget",
      500,
    ]);
    const refused = await run(["resume", "run", "--token-budget", 1e6]);
    expect(refused.code).toBe(2);
    const env = { [/ASSAYER_SECRET_\w+/.exec(refused.stderr)[0]]: github };
    const last = await run(["resume", "run", "--token-budget", 1e6, "--json"], env);
    expect(last.json.pending).toBe(0);
    expect(prompts().filter((prompt) => !prompt.includes(github))).toEqual([]);
    const shown = [first, refused, last].map(({ stdout, stderr }) => stdout + stderr).join();
    expect(leakedIn(shown + everythingIn(lab.folder), [github])).toEqual([]);
  },
);

test.each(commands)("%j resumes a run that an earlier release stored with the key", async (command) => {
  const { lab, run, flags } = await echoing();
  await run([...command, ...flags, "--system", system, "--out", "run", "--token-budget", 500]);
  for (const name of ["run.json", "conditions.jsonl"])
    edit(lab.at("run", name), (text) => text.replaceAll("[masked-secret-1]", github));
  const { json, stdout } = await run(["resume", "run", "--token-budget", 1e6, "--json"]);
  expect([json.pending, leakedIn(stdout, [github])]).toEqual([0, []]);
});

test("a reply that holds a key is not cached, and the others are", async () => {
  const server = await scriptedServer((_, count) =>
    says(`${count === 2 ? `Key:\n${github}\n` : ""}Answer: A`),
  );
  const options = { cwd: project({ size: 3 }).folder, env: { XDG_CACHE_HOME: scratch() } };
  const bench = () => assayer(["bench", "dual.jsonl", ...server.flags, "--cache", "--json"], options);
  await bench();
  expect(leakedIn(everythingIn(options.env.XDG_CACHE_HOME), [github])).toEqual([]);
  expect((await bench()).json.cached).toBe(2);
});

test("a candidate's agent and prompt put no key in the ledger, and no password in the report", async () => {
  const { lab, run, flags } = await echoing();
  const agent = `https://agent.example/chat?token=${key}`;
  await run([
    "brace",
    "run",
    "oak",
    ...flags,
    "--agent",
    agent,
    "--system",
    `${system}DB_PASSWORD=${password}`,
  ]);
  const { stdout } = await run(["brace", "report", "--html", "d.html", "--markdown", "d.md"]);
  const reports = stdout + ["d.html", "d.md"].map((name) => readFileSync(lab.at(name), "utf8")).join();
  expect(reports).toContain("agent.example");
  expect(leakedIn(reports, [password])).toEqual([]);
  expect(leakedIn(everythingIn(lab.folder), [github, key])).toEqual([]);
});

test("a model that an earlier release registered with a key is the same candidate, and the key is not shown", async () => {
  const lab = project();
  const setup = { model: "test/script", system: system.trim() };
  await appendEntry(lab.at("brace"), () => ({
    type: "register",
    models: [{ name: "oak", setup }],
    scores: [],
  }));
  const gate = await lab.gate(await lab.bench(knows(0), { system }), { candidate: "oak" });
  expect(gate.decision).toBe("proceed");
  expect(leakedIn(JSON.stringify([gate, await brace.status(lab.place)]), [github])).toEqual([]);
});

test("a decision that an earlier release recorded with keys shows none, and agrees with its copy", async () => {
  const lab = project();
  const { ledger, entry, time, hash, ...made } = await lab.bare(await lab.bench(knows(0)));
  const agent = `https://agent.example/chat?token=${key}`;
  const candidate = { name: agent, setup: { agent, system: system.trim() }, registered: false };
  const decision = { ...made, candidate, reasons: [`${agent} is below the limit.`] };
  const old = await appendEntry(lab.at("brace"), () => ({ type: "decision", decision, samples: [] }));

  const shown = JSON.stringify(await brace.readDecision(old.entry, lab.place));
  expect([shown.includes("agent.example"), leakedIn(shown, [github, key])]).toEqual([true, []]);
  const isAltered = (changed) => {
    const copy = { ...decision, ...changed, ledger, entry: old.entry, time: old.time, hash: old.hash };
    return hasAlteredCopy(
      scratch({ "decisions.jsonl": `${JSON.stringify(copy)}\n` }),
      readLedger(lab.at("brace"))[1],
    );
  };
  expect([isAltered({}), isAltered({ reasons: [] })]).toEqual([false, true]);
});

test("an imported reply or error keeps no key", async () => {
  const lab = project({ size: 1 });
  const sample = (id, more) => ({
    id,
    epoch: 1,
    input: `Colour ${id}?`,
    target: "red",
    messages: [
      { role: "user", content: `Colour ${id}?` },
      { role: "assistant", content: `red, says ${github}` },
    ],
    ...more,
  });
  const samples = [
    sample(1, { scores: { match: { value: "C" } } }),
    sample(2, { error: { message: `401 for password=${password}` } }),
  ];
  const log = lab.at("log.json");
  writeFileSync(
    log,
    JSON.stringify({ version: 2, status: "success", eval: { task: "t", model: "m" }, samples }),
  );
  const summary = await importAnswers({ logs: [log], out: lab.out() });
  expect(summary.outcomes).toMatchObject({ correct: 1, error: 1 });
  const stored = readFileSync(join(summary.run, "answers.jsonl"), "utf8");
  expect(leakedIn(stored + JSON.stringify(summary), [github, password])).toEqual([]);
});
