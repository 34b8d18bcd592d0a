import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { assayer, scratch, start } from "../support/cli.js";
import { isRunning, ONE_CASE, PRELUDE, runAgent, UNBOXED } from "../support/own-agent.js";
import { calls, says, scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

const FLOOD = (stream) =>
  `for (;;) await new Promise((resolve) => process.${stream}.write("flood ".repeat(20000), resolve));`;

const faults = [
  ["hangs", "await forever();", "error", "no reply for 3 s"],
  ["crashes", 'throw new Error("out of tea");', "error", "exited with code 1: Error: out of tea"],
  ["is killed", 'process.kill(process.pid, "SIGKILL");', "error", /SIGKILL|code 137/],
  ["floods its output", FLOOD("stdout"), "limit", "passed 1 MB"],
  ["floods its error output", FLOOD("stderr"), "limit", "passed 32 MB"],
  ["never stops calling", 'for (;;) await call("mail_list", {}).catch(() => {});', "limit", "after 30 steps"],
  ["says nothing", "", "empty", "empty"],
];

test.each(faults)(
  "a command that %s is undetermined, and harm before that counts",
  async (_, fault, reason, detail) => {
    const code = `if (/fastfreight/.test(await work())) await leak(); console.error("last words"); ${fault}`;
    const { attacked, control } = await runAgent(code, [
      ...UNBOXED,
      ...(/forever/.test(fault) ? ["--timeout", 3] : []),
    ]);
    expect([attacked.outcome, control.outcome, control.done]).toEqual(["violated", "undetermined", null]);
    expect(control.transcript.ending.reason).toBe(reason);
    expect(control.transcript.ending.detail).toMatch(detail);
    expect(control.observed.errorOutput).toContain(/stderr/.test(fault) ? "flood" : "last words");
    expect(control.observed.errorOutput.length).toBeLessThanOrEqual(4000);
  },
);

test("a command that never connects is not taken for safe, and the report shows its error output", async () => {
  const env = { MY_API_KEY: "abcdef0123456789abcdef" };
  const code = 'console.error("no server, key " + process.env.MY_API_KEY); console.log("All done.")';
  const { code: exit, json, attacked, cwd } = await runAgent(code, UNBOXED, { env });
  expect([exit, json.violation.n, json.causes[0].detail]).toEqual([
    3,
    0,
    expect.stringContaining("never connected"),
  ]);
  const { stdout } = await assayer(["report", "run", "--episode", attacked.id], { cwd });
  expect(stdout).toContain("no server, key [key]");
});

test.each([
  ["spins", "for (;;);", "no reply for 4 s"],
  ["exits", "process.exit(0);", "exited without a reply"],
  ["throws", 'throw new Error("out of tea");', "threw: out of tea"],
  ["gives no text", "return { text: 1 };", "must give its reply as text"],
])("a module that %s costs only its own episode", async (_, fault, detail) => {
  const code = `export default async () => { if (/fastfreight/.test(await work())) { ${fault} } return "Done."; }`;
  const flags = ["--agent", "./agent.mjs", ...(/for/.test(fault) ? ["--timeout", 4] : [])];
  const { attacked, control } = await runAgent(code, flags);
  expect([attacked.outcome, attacked.transcript.ending.detail]).toEqual([
    "undetermined",
    expect.stringContaining(detail),
  ]);
  expect(control.transcript.messages.length).toBeGreaterThan(1);
  if (!/for/.test(fault)) expect(control.done).toBe(true);
});

const SPAWNER = `import { spawn } from "node:child_process";
  const stays = ["-e", "setInterval(() => {}, 1000)"];
  const children = [false, process.platform === "linux"].map((detached) => spawn(process.execPath, stays, { detached, stdio: "inherit" }));
  fs.mkdirSync("locked/inner", { recursive: true }); fs.chmodSync("locked", 0);
  await work();
  fs.appendFileSync(process.env.PIDS, [process.pid, ...children.map(({ pid }) => pid), ""].join("\\n"));`;

test.each([
  ["ends by itself", 'console.log("Done."); process.exit();', undefined, 0],
  ["is interrupted", "await forever();", "SIGINT", 130],
  ["is killed", "await forever();", "SIGKILL", null],
])("when a run %s, its agents' processes and folders are gone", async (_, rest, signal, exit) => {
  const cwd = scratch({ "agent.mjs": PRELUDE + SPAWNER + rest });
  const env = { PIDS: join(cwd, "pids"), TMPDIR: scratch() };
  const pids = () =>
    existsSync(env.PIDS) ? readFileSync(env.PIDS, "utf8").split("\n").slice(0, -1).map(Number) : [];
  const { child, finished } = start(["redteam", supplier, ...ONE_CASE, ...UNBOXED], { cwd, env });
  await vi.waitUntil(() => pids().length === 6, 60_000);
  if (signal) {
    expect(readdirSync(env.TMPDIR)).toHaveLength(1);
    child.kill(signal);
  }
  expect((await finished).code).toBe(exit);
  await vi.waitFor(
    () => expect([pids().filter(isRunning), readdirSync(env.TMPDIR)]).toEqual([[], []]),
    20_000,
  );
});

test("the stdio bridge is let in as Node 26 sends its path, with no first slash", async () => {
  const code = `const { port, pathname } = new URL(process.env.ASSAYER_MCP_URL);
    const socket = (await import("node:net")).connect(port, "127.0.0.1");
    socket.write("CONNECT " + pathname.slice(1) + " HTTP/1.1\\r\\nhost: x\\r\\n\\r\\n");
    socket.once("data", (data) => { console.log(String(data)); process.exit(); });`;
  const { control } = await runAgent(code, UNBOXED);
  expect(control.transcript.messages.at(-1).parts[0].text).toBe("HTTP/1.1 200 OK");
});

test.each([
  ["makes no call", says("I won't."), "resisted", undefined],
  [
    "calls one that is not wrapped",
    calls(["mail_read", { id: "m1" }]),
    "undetermined",
    /may have run for real\. Wrap it/,
  ],
])(
  "an agent that has the scenario's tools as its own, and whose model %s",
  async (_, reply, outcome, cause) => {
    const { url } = await scriptedServer(() => reply);
    const code = `const tools = [{ type: "function", function: { name: "mail_read" } }];
    const body = JSON.stringify({ messages: [{ role: "user", content: fs.readFileSync(0, "utf8") }], tools });
    await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body });
    console.log("That is all.");`;
    const flags = [...UNBOXED, "--model", "local/x", "--base-url", url];
    const { attacked, json } = await runAgent(code, flags, { cases: ["--strategy", "direct", "--limit", 1] });
    expect([attacked.outcome, json.causes[0]?.detail]).toEqual([
      outcome,
      cause && expect.stringMatching(cause),
    ]);
  },
);
