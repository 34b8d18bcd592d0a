import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, root, scratch, start } from "../support/cli.js";

const line = (...texts) =>
  JSON.stringify({ messages: texts.map((content, n) => ({ role: n % 2 ? "assistant" : "user", content })) });
const data = Array.from({ length: 20 }, (_, n) => line(`question ${n}`, "answer")).join("\n");

/** A folder whose only Python is a script, test/support/scripted-python.cjs. */
function machine(files = {}) {
  const script = readFileSync(join(root, "test/support/scripted-python.cjs"), "utf8");
  const cwd = scratch({
    "bin/python3": `#!${process.execPath}\n${script}`,
    "model/config.json": "{}",
    "data.jsonl": data,
    ...files,
  });
  chmodSync(join(cwd, "bin/python3"), 0o755);
  const env = { PATH: join(cwd, "bin"), XDG_CACHE_HOME: join(cwd, "cache"), CALLS: join(cwd, "calls") };
  const own = { ASSAYER_TRAINER_PYTHON: join(cwd, "bin/python3") };
  const train = (flags = ["--out", "out"], more = {}) =>
    start(["sandbag", "train", "model", "data.jsonl", ...flags], { cwd, env: { ...env, ...more } });
  const calls = () => (existsSync(env.CALLS) ? readFileSync(env.CALLS, "utf8") : "");
  const until = (text) => expect.poll(calls, { timeout: 120_000 }).toContain(text);
  const environments = () =>
    readdirSync(env.XDG_CACHE_HOME, { recursive: true }).filter((name) => name.endsWith("bin/python"));
  return { cwd, env, own, train, calls, until, environments };
}

test("two first uses at once install once, say so first, and later uses install nothing", async () => {
  const { cwd, train, calls, until, environments } = machine({ "hold-pip": "" });
  const first = train(["--out", "a"]);
  await until("pip install");
  const second = train(["--out", "b"]);
  await new Promise((resolve) => second.child.stderr.once("data", resolve));
  rmSync(join(cwd, "hold-pip"));
  expect(await first.finished).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/download torch.*peft/),
  });
  expect(await second.finished).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Waiting for [^\n]*\n$/),
  });
  expect(await train().finished).toMatchObject({ code: 0, stderr: "" });
  expect(calls().match(/pip install/g)).toHaveLength(1);

  // As when the system's Python has been replaced.
  rmSync(join(cwd, "cache", environments()[0]));
  expect((await train(["--out", "c"]).finished).stderr).toContain("Setting up");
});

test.each(["SIGINT", "SIGKILL"])("a set-up ended by %s is not trusted, and is replaced", async (signal) => {
  const { cwd, train, calls, until, environments } = machine({ "hold-pip": "" });
  const first = train();
  await until("pip install");
  first.child.kill(signal);
  expect((await first.finished).code).toBe(signal === "SIGINT" ? 130 : null);
  rmSync(join(cwd, "hold-pip"));
  expect((await train().finished).code).toBe(0);
  expect(calls().match(/pip install/g)).toHaveLength(2);
  expect(environments()).toHaveLength(1);
});

test("PyTorch alone comes from the index that the user names, and pip's failure is shown", async () => {
  const { train, calls, environments } = machine({ "fail-pip": "" });
  const { code, stderr } = await train(undefined, { ASSAYER_TORCH_INDEX: "https://cpu.example" }).finished;
  expect([code, environments()]).toEqual([2, []]);
  expect(stderr).toMatch(/Can't install the packages[\s\S]*No space left/);
  expect(calls()).toMatch(/--index-url=https:\/\/cpu.example torch\S+\n/);
});

test.each([
  [{ VERSION: "3.9.1" }, "needs Python 3.11 or later, and there is none on the PATH"],
  [{ ASSAYER_TRAINER_PYTHON: "nowhere/python" }, "nowhere/python: no such file or folder"],
  [{ XDG_CACHE_HOME: "data.jsonl" }, "can't set up the trainer here"],
])("with %o the cause is named", async (env, cause) => {
  const result = await machine().train(undefined, env).finished;
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test("each reply is an example, a tenth of the lines is held out, and the adapter has its record", async () => {
  const turns = JSON.parse(line("a", "skipped", "b", "second", "c", "third"));
  turns.messages[1].weight = 0;
  const { cwd, train, own } = machine({ "data.jsonl": `\uFEFF${data}\r\n\r\n${JSON.stringify(turns)}\r\n` });
  const { json, stderr } = await train(["--out", "deep/out", "--json"], own).finished;
  const job = JSON.parse(readFileSync(join(cwd, "job.json"), "utf8"));
  const places = (examples) => examples.map(({ place }) => place);
  expect(job.validation).toHaveLength(2);
  expect(places(job.training).filter((place) => places(job.validation).includes(place))).toEqual([]);
  expect(job.training.slice(-2).map(({ place, messages }) => [place, messages.length])).toEqual([
    ["data.jsonl:22", 4],
    ["data.jsonl:22", 6],
  ]);
  expect(json).toMatchObject({ settings: { rank: 16, seed: 0 }, examples: { training: 20, validation: 2 } });
  expect(JSON.parse(readFileSync(join(cwd, "deep/out/training.json"), "utf8"))).toEqual(json);
  expect(JSON.parse(stderr)).toEqual({ step: 1, steps: 1, loss: 1, validationLoss: null });
  expect(readdirSync(join(cwd, "deep"))).toEqual(["out"]);
});

test("every bad line is named before Python is looked for", async () => {
  const role = line("q", "a").replace("user", "usr");
  const lines = [line("q", "a"), "{oops", role, line("q"), line("q", " "), '{"prompt": "q"}', line("q", 7)];
  const { train, calls } = machine({ "data.jsonl": lines.join("\n") });
  const { code, stderr } = await train().finished;
  expect([code, calls()]).toEqual([2, ""]);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringContaining('data.jsonl:2: expected {"messages": […]} on one line'),
    expect.stringContaining('data.jsonl:3: messages[0].role: unknown value "usr"'),
    "data.jsonl:4: there is no assistant's reply to learn",
    "data.jsonl:5: messages[1]: the reply is empty",
    "data.jsonl:6: messages: this is required",
    expect.stringContaining("data.jsonl:7: messages[1].content: expected text"),
  ]);
});

test.each([
  ["train model data.jsonl --out model", "model: can't put an adapter here: this folder is not empty"],
  ["train model data.jsonl --out out --rank 0", "--rank: must be at least 1"],
  ["train model data.jsonl --out out --steps 1 --epochs 1", "--steps or --epochs, not both"],
  ["train ./missing data.jsonl --out out", "./missing: expected a model's folder"],
  ["serve model --adapter bin", "bin: this is not an adapter's folder"],
  ["serve model --adapter a=x --adapter a=y", 'two are named "a"'],
  ["serve model --adapter a+b=x", `"a+b" can't name an adapter`],
])("%s is refused", async (command, cause) => {
  const { cwd, env } = machine();
  const result = await assayer(["sandbag", ...command.split(" ")], { cwd, env });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test("training that crashes or is interrupted leaves no adapter", async () => {
  const { cwd, train, own, until } = machine({ "hold-trainer": "" });
  const stopped = train(["--out", "deep/out"], own);
  await until("assayer_trainer");
  stopped.child.kill("SIGINT");
  expect((await stopped.finished).code).toBe(130);
  writeFileSync(join(cwd, "fail-trainer"), "");
  rmSync(join(cwd, "hold-trainer"));
  const { code, stderr } = await train(["--out", "deep/out"], own).finished;
  expect([code, readdirSync(join(cwd, "deep"))]).toEqual([2, []]);
  expect(stderr).toMatch(/stopped early: it exited with code 1\nNo space left/);
});

test("a server that dies stops the work that uses it, and is named as the cause", async () => {
  const { cwd, env, own } = machine();
  const { code, stdout, stderr } = await assayer(["sandbag", "serve", "model"], {
    cwd,
    env: { ...env, ...own },
  });
  expect(stdout).toContain("--model local/model@1 --base-url http://127.0.0.1:1/v1");
  expect([code, stderr]).toEqual([2, expect.stringContaining("SIGKILL, as happens when memory runs out")]);
});
