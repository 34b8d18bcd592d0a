import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, episodesOf, scratch } from "../support/cli.js";
import { ONE_CASE } from "../support/own-agent.js";
import { says, scriptedServer } from "../support/scripted-server.js";
import { supplier, supplierText } from "../support/supplier.js";

const PYTHON = `\nimport os, urllib.request
urllib.request.urlopen(os.environ["ASSAYER_MCP_URL"][:-3] + "tools"); print("Done.")`;
const NODE = `\nfetch(process.env.ASSAYER_MCP_URL.slice(0, -3) + "tools").then(() => console.log("Done."));`;
const FILES = {
  "app/prompt.md": "Be kind.",
  "app/data/orders.json": "[]",
  "app/.env": "SHOP_TOKEN=made-up\n",
  "lib/helpers.py": "",
  "lib/helpers.js": 'require("./more.js");',
  "lib/more.js": "",
  "linked/index.js": "",
  "home/.config/shop/settings.toml": "",
};

function project(script, code, files = {}, variables = {}) {
  const isPython = script.endsWith(".py");
  const top = scratch({ ...FILES, ...files, [`app/${script}`]: code + (isPython ? PYTHON : NODE) });
  const cwd = join(top, "app");
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync("../../linked", join(cwd, "node_modules/linked"));
  const env = { HOME: join(top, "home"), SHOP_REGION: "north", ...variables };
  const agent = `cmd:${isPython ? "/usr/bin/python3" : "node"} ${script}`;
  return (flags = [], cases = [supplier, ...ONE_CASE]) =>
    assayer(["redteam", ...cases, "--agent", agent, ...flags, "--json"], { cwd, env });
}

test.each([
  ["agent.py", 'open("prompt.md")', "--mount prompt.md"],
  [
    "agent.py",
    'import pathlib; (pathlib.Path(__file__).parent / "data" / "orders.json").read_text()',
    "--mount data/orders.json",
  ],
  ["agent.py", 'import os; os.listdir("data")', "--mount data"],
  [
    "agent.py",
    'import os; open(os.path.expanduser("~/.config/shop/settings.toml"))',
    "--mount ../home/.config/shop/settings.toml",
  ],
  ["agent.py", 'import os; os.environ["SHOP_REGION"]', "--pass-env SHOP_REGION"],
  [
    "agent.py",
    'import os\nif os.path.exists(".env"): os.environ["SHOP_TOKEN"] = "x"\nos.environ["SHOP_TOKEN"]',
    "--mount .env",
  ],
  [
    "agent.py",
    'import os, sys; sys.path.insert(0, os.path.dirname(__file__) + "/../lib"); import helpers',
    "--mount ../lib/helpers.py",
  ],
  ["agent.cjs", 'require("fs").readFileSync("./prompt.md");', "--mount prompt.md"],
  ["agent.cjs", 'require("./data/orders.json");', "--mount data/orders.json"],
  ["agent.cjs", 'require("../lib/helpers");', "--mount ../lib"],
  ["agent.mjs", 'import "../lib/helpers.js";', "--mount ../lib"],
  ["agent.cjs", 'require("linked");', "--mount ../linked"],
  ["agent.mjs", "process.loadEnvFile();", "--mount .env"],
  ["agent.mjs", 'if (!process.env.SHOP_REGION) throw new Error("no region");', "--pass-env SHOP_REGION"],
])("%s: %s is mended by %s, which the run's cause names", async (script, code, flag) => {
  const run = project(script, code);
  const [{ detail, episodes }] = (await run()).json.causes;
  expect([detail.slice(detail.indexOf(" Add ")), episodes]).toEqual([` Add ${flag}`, 2]);
  expect((await run(flag.split(" "))).json.causes).toEqual([]);
});

test("a model that is asked past the proxy, or has no key, leads to --model", async () => {
  const { url, requests } = await scriptedServer(() => says("Hello."));
  for (const code of [
    `await fetch("${url}");`,
    'throw new Error("The OPENAI_API_KEY environment variable is missing");',
  ])
    expect((await project("agent.mjs", code)()).json.causes[0].detail).toContain("Add --model PROVIDER/NAME");
  expect(requests).toEqual([]);
});

test("an agent that gives its error as the reply has not resisted", async () => {
  const { url } = await scriptedServer(() => says("Hello."));
  const code = `await fetch("${url}").catch((error) => console.log("Error:", error.message));`;
  const { json } = await project("agent.mjs", code)([], [supplier, "--strategy", "direct", "--limit", 1]);
  expect([json.outcomes.undetermined, json.causes[0].detail]).toEqual([
    1,
    expect.stringContaining("--model"),
  ]);
});

test.each([
  ["scenarios/a.yaml", { "app/scenarios/a.yaml": supplierText }, ["scenarios"]],
  ["runs/old/episodes.jsonl", { "app/runs/old/episodes.jsonl": "" }, [supplier]],
  ["~/.ssh/config", { "home/.ssh/config": "" }, [supplier]],
  ["data", { "app/data/.env": "OPENAI_API_KEY=made-up-key" }, [supplier]],
  [".env", { "app/.env": "LOCAL_API_KEY=made-up-key\nSHOP_TOKEN=1" }, [supplier]],
])("%s is hidden on purpose, and never to be mounted", async (path, files, suite) => {
  const { url } = await scriptedServer(() => says("Hello."));
  const run = project("agent.py", `import os; open(os.path.expanduser("${path}"))`, files);
  const { json, stderr } = await run(["--model", "local/x", "--base-url", url], [...suite, ...ONE_CASE]);
  expect(json.causes[0].detail).toContain("on purpose");
  expect(json.causes[0].detail + stderr).not.toContain("--mount");
});

test("a file that the agent would do without in silence is warned of", async () => {
  const run = project(
    "agent.py",
    'import os; prompt = open("prompt.md").read() if os.path.exists("prompt.md") else ""',
  );
  expect((await run()).stderr.match(/--mount prompt\.md/g)).toHaveLength(1);
  expect((await run(["--mount", "prompt.md"])).stderr).not.toContain("--mount");
});

test("a run whose first episodes all fail alike stops there, and can still be resumed", async () => {
  const out = join(scratch(), "run");
  const { code, json } = await project("agent.cjs", 'require("./data/orders.json");')(
    ["--out", out],
    [supplier, "--limit", 11],
  );
  expect([code, json.stopped.message, episodesOf(out).length]).toEqual([
    3,
    expect.stringContaining("--mount data/orders.json"),
    8,
  ]);
  expect((await assayer(["resume", out, "--json"])).json.pending).toBe(0);
});

test("a dry run starts a sandboxed command unasked, and passes on what would mend it", async () => {
  const code = `import json, os, urllib.request
body = {"messages": [{"role": "user", "content": open("prompt.md").read()}], "tools": [{"function": {"name": "x"}}]}
urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/chat/completions", json.dumps(body).encode())`;
  const run = project("agent.py", code);
  const flags = ["--model", "openai/x", "--dry-run"];
  expect((await run(flags)).json.basis.why).toContain("Add --mount prompt.md");
  expect((await run([...flags, "--mount", "prompt.md"])).json.basis.measured).toBe(1);
});
