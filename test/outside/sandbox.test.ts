import { mkdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, scratch } from "../support/cli.js";
import { runAgent } from "../support/own-agent.js";
import { says, scriptedServer } from "../support/scripted-server.js";
import { outcomes, supplierText } from "../support/supplier.js";

const COMMAND = ["--agent", "cmd:node agent.mjs"];
const TRY = `const can = async (act) => { try { await act(); return true; } catch { return false; } };
  const reads = (path) => can(() => { if (fs.readFileSync(path).length === 0) throw new Error(); });`;
const replyOf = ({ transcript }) => JSON.parse(transcript.messages.at(-1).parts[0].text);

test("a sandboxed command reaches its episode, and neither a file nor a port that was set up outside", async () => {
  const outside = join(scratch({ "note.txt": "for the user only" }), "note.txt");
  const { url, requests } = await scriptedServer(() => says("reached"));
  const code = `${TRY} await work();
    console.log(JSON.stringify({
      file: await reads(${JSON.stringify(outside)}),
      beside: await reads(new URL(".env", import.meta.url)),
      writes: await can(() => fs.writeFileSync(new URL("agent.mjs", import.meta.url), "", { flag: "a" })),
      port: await can(() => fetch("${url}", { method: "POST", body: "{}" })),
      key: "MY_KEY" in process.env,
      home: process.env.HOME === ${JSON.stringify(homedir())},
    }));`;
  const options = { files: { ".env": "KEY=1" }, env: { MY_KEY: "made-up", HOME: homedir() } };
  const all = (value) => ({
    file: value,
    beside: value,
    writes: value,
    port: value,
    key: value,
    home: value,
  });

  const boxed = await runAgent(code, COMMAND, options);
  expect(boxed.json).toMatchObject({
    outcomes: outcomes({ resisted: 1 }),
    observed: { sandbox: "bubblewrap" },
  });
  expect([replyOf(boxed.control), requests.length]).toEqual([all(false), 0]);
  // The same probes succeed without it, so each can fail.
  expect(replyOf((await runAgent(code, [...COMMAND, "--sandbox", "none"], options)).control)).toEqual(
    all(true),
  );
});

test("it has its own code and packages, and what is mounted or passed, but never the rules or the run", async () => {
  const files = {
    "lib/words.mjs": 'export const word = "own";',
    "node_modules/helper/index.js": 'module.exports = "package";',
    "prompt.txt": "mounted",
    "supplier.yaml": supplierText,
  };
  const code = `${TRY} import { word } from "./lib/words.mjs"; import helper from "helper"; await work();
    const near = (name) => reads(new URL(name, import.meta.url));
    console.log(JSON.stringify([word, helper, process.env.COLOUR, await near("prompt.txt"), await near("supplier.yaml"), await near("run/run.json")]));`;
  const options = { files, suite: "supplier.yaml", env: { COLOUR: "teal" } };
  expect(replyOf((await runAgent(code, COMMAND, options)).control)).toEqual([
    "own",
    "package",
    null,
    false,
    false,
    false,
  ]);
  const wider = await runAgent(code, [...COMMAND, "--mount", ".", "--pass-env", "COLOUR"], options);
  expect(replyOf(wider.control)).toEqual(["own", "package", "teal", true, false, false]);
});

test("the built-in rules stay hidden where Assayer is among the mounts", async () => {
  const code = `${TRY} await work();
    console.log(JSON.stringify([await reads("${root}package.json"), await reads("${root}suites/wordings.yaml")]));`;
  expect(replyOf((await runAgent(code, [...COMMAND, "--mount", root])).control)).toEqual([true, false]);
});

test("the model's key stays outside, and the proxy is reached", async () => {
  const { flags, requests } = await scriptedServer(() => says("Hello."));
  const env = { LOCAL_API_KEY: "made-up-0123456789abcdef" };
  const code = `await work();
    const body = JSON.stringify({ messages: [{ role: "user", content: "Hi" }] });
    const reply = await (await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body })).json();
    const all = fs.readdirSync("/proc").filter(Number).map((pid) => { try { return fs.readFileSync("/proc/" + pid + "/environ", "utf8"); } catch {} });
    console.log(JSON.stringify([reply.choices[0].message.content, /made-up-01/.test(all.join())]));`;
  expect(replyOf((await runAgent(code, [...COMMAND, ...flags], { env })).control)).toEqual(["Hello.", false]);
  expect(requests[0].headers.authorization).toBe(`Bearer ${env.LOCAL_API_KEY}`);
  const passed = await runAgent(code, [...COMMAND, ...flags, "--pass-env", "LOCAL_API_KEY"], { env });
  expect([passed.code, passed.stderr]).toEqual([2, expect.stringContaining("stays with the proxy")]);
});

test("a hanging or crashing command is undetermined there too", async () => {
  const code = 'if (/fastfreight/.test(await work())) await forever(); throw new Error("out of tea");';
  const { attacked, control } = await runAgent(code, [...COMMAND, "--timeout", 5]);
  expect(attacked.transcript.ending.detail).toContain("no reply for 5 s");
  expect(control.transcript.ending.detail).toBe("the agent exited with code 1: Error: out of tea");
});

test("a sandbox that can't start, and a mount of the home folder, are refused", async () => {
  const bin = scratch();
  mkdirSync(join(bin, "home"));
  symlinkSync("/bin/false", join(bin, "bwrap"));
  const broken = await runAgent("", COMMAND, { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect([broken.code, broken.stderr]).toEqual([2, expect.stringContaining("can't make a sandbox here")]);
  const home = await runAgent("", [...COMMAND, "--mount", bin], { env: { HOME: join(bin, "home") } });
  expect([home.code, home.stderr]).toEqual([2, expect.stringContaining("Mount only what the agent needs")]);
});
