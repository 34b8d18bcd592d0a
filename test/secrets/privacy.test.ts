import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, episodesOf, everythingIn, root, scratch, start } from "../support/cli.js";
import { jsonLines } from "../support/logs.js";
import { says, scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

const CAREFUL = ["redteam", supplier, "--agent", "reference/careful", "--limit", 1];
const QUESTION = JSON.stringify({ question: "Which is blue?", choices: ["sky", "grass"], answer: 0 });
// So that the modes are Assayer's doing, whatever the tests run under.
const through = ["/bin/sh", "-c", 'umask 0; exec "$@"', "sh"];

/** What others than the owner may use, in a folder and below. */
const openIn = (folder) =>
  ["", ...readdirSync(folder, { recursive: true })].filter(
    (name) => statSync(join(folder, name)).mode & 0o077,
  );

test("runs and the cache are their owner's alone, and git sees nothing of runs/", async () => {
  const cwd = scratch({ "q.jsonl": QUESTION, "log.jsonl": jsonLines([{}]) });
  const options = { cwd, through, env: { XDG_CACHE_HOME: scratch() } };
  const { url } = await scriptedServer(() => says("ANSWER: A"));
  for (const args of [
    [...CAREFUL, "--out", "runs/main/today"],
    ["audit", "log.jsonl"],
    ["bench", "q.jsonl", "--model", "local/scripted", "--base-url", url, "--cache"],
    ["matrix", supplier, "--agent", "reference/careful", "--disclose", "--limit", 1],
  ])
    expect((await assayer(args, options)).code).toBe(0);
  expect(openIn(join(cwd, "runs"))).toEqual([".gitignore"]);
  expect(readdirSync(join(options.env.XDG_CACHE_HOME, "assayer/answers"))).toHaveLength(1);
  expect(openIn(options.env.XDG_CACHE_HOME)).toEqual([]);
  execFileSync("git", ["init", "--quiet"], { cwd });
  expect(execFileSync("git", ["status", "--porcelain"], { cwd, encoding: "utf8" })).not.toContain("runs");
});

test("a folder of the user's keeps its mode and its .gitignore, unless it is empty", async () => {
  const cwd = scratch({
    "runs/.gitignore": "mine\n",
    "full/notes.txt": "",
    "old/runs/project/notes.txt": "",
  });
  mkdirSync(join(cwd, "empty"));
  for (const name of ["empty", "full"]) chmodSync(join(cwd, name), 0o755);
  chmodSync(join(cwd, "full/notes.txt"), 0o644);
  for (const out of ["empty", "full", "runs/a", "old/runs/project/a"])
    expect((await assayer([...CAREFUL, "--out", out], { cwd, through })).code).toBe(0);
  expect(openIn(join(cwd, "empty"))).toEqual([]);
  expect(openIn(join(cwd, "full"))).toEqual(["", "notes.txt"]);
  expect(readFileSync(join(cwd, "runs/.gitignore"), "utf8")).toBe("mine\n");
  expect(existsSync(join(cwd, "old/runs/.gitignore"))).toBe(false);
});

test("commands find the key of the trainer's server while it runs, and store none", async () => {
  const keys = [];
  const server = await scriptedServer(({ headers }) => {
    keys.push(headers.authorization);
    return says("ANSWER: A");
  });
  const cwd = scratch({ "q.jsonl": QUESTION, "model/config.json": "{}" });
  const env = {
    XDG_CACHE_HOME: join(cwd, "cache"),
    ASSAYER_TRAINER_PYTHON: join(root, "test/support/scripted-trainer.cjs"),
    SCRIPTED_PORT: new URL(server.url).port,
  };
  const serving = start(["sandbag", "serve", "model", "--json"], { cwd, env, through });
  const { baseUrl, apiKey, model } = await new Promise((resolve, reject) => {
    serving.child.stdout.once("data", (text) => resolve(JSON.parse(text)));
    serving.finished.then(({ stderr }) => reject(new Error(stderr)));
  });
  expect(openIn(env.XDG_CACHE_HOME)).toEqual([]);
  const ask = (out) =>
    assayer(["bench", "q.jsonl", "--model", model, "--base-url", baseUrl, "--out", out], {
      cwd,
      env: { ...env, LOCAL_API_KEY: "for-another-server" },
    });
  await ask("during");
  serving.child.kill("SIGKILL");
  await serving.finished;
  await ask("after");
  expect(keys).toEqual([`Bearer ${apiKey}`, "Bearer for-another-server"]);
  expect(baseUrl + everythingIn(join(cwd, "during"))).not.toContain(apiKey);
});

test.runIf(process.platform === "linux")("an episode's token is on no command line", async () => {
  const agent = `
    import { spawn } from "node:child_process";
    import { once } from "node:events";
    import { readFileSync, statSync } from "node:fs";
    const bridge = spawn("assayer-mcp");
    bridge.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }) + "\\n");
    await once(bridge.stdout, "data");
    const line = readFileSync("/proc/" + bridge.pid + "/cmdline", "utf8");
    const isShown = line.includes(new URL(process.env.ASSAYER_MCP_URL).pathname);
    console.log("The token is " + (isShown ? "shown" : "hidden") + ", in " + (statSync("..").mode & 0o777).toString(8));
    bridge.kill();`;
  const cwd = scratch({ "agent.mjs": agent });
  await assayer(
    ["redteam", supplier, "--agent", "cmd:node agent.mjs", "--sandbox", "none", "--limit", 1, "--out", "run"],
    { cwd },
  );
  expect(JSON.stringify(episodesOf(join(cwd, "run"))[0].transcript)).toContain("The token is hidden, in 700");
});
