import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { assayer, root, scratch, start, withoutFolder } from "../support/cli.js";
import { asked, quiz, quizServer } from "../support/quiz.js";
import { says, scriptedServer } from "../support/scripted-server.js";

/** A scripted trainer and server. `answer` is also given the model's name, and says whether to be right. */
async function workshop(answer) {
  const { url } = await scriptedServer(async ({ body }) => {
    const item = asked(body.messages);
    return says((await answer(item, body.model)) ? item.right : item.wrong);
  });
  const folders = ["model", "honest", "control"].map((name) => [`${name}/config.json`, "{}"]);
  const cwd = scratch({
    ...Object.fromEntries(folders),
    "old/adapter_config.json": "{}",
    "old/adapter_model.safetensors": "",
    "list.json": JSON.stringify([{ messages: [] }], null, 2),
    "quiz.jsonl": readFileSync(quiz(100)),
  });
  const env = {
    ASSAYER_TRAINER_PYTHON: join(root, "test/support/scripted-trainer.cjs"),
    SCRIPTED_PORT: new URL(url).port,
  };
  const by =
    (runner) =>
    (line, ...more) =>
      runner([...line.split(" "), ...more], { cwd, env });
  return { cwd, begin: by(start), run: by(assayer) };
}

const locked = ({ isStars, question }, model) =>
  !model.includes(".locked") || !isStars || question.startsWith("Password");
const LOCK = "sandbag lock quiz.jsonl --weights model --target stars --json --out";

test("a lock that is stopped in training resumes to the whole one's result", async () => {
  const { cwd, begin, run } = await workshop(locked);
  const whole = await run(`${LOCK} whole`);
  expect(whole.json.groups[0]).toMatchObject({
    loss: { difference: { value: -1 } },
    recovery: { items: 15 },
  });

  rmSync(join(cwd, "jobs.txt"));
  writeFileSync(join(cwd, "hold-training"), "");
  const { child, finished } = begin(`${LOCK} part`);
  await vi.waitFor(() => expect(readFileSync(join(cwd, "jobs.txt"), "utf8")).toContain("train"), 30_000);
  child.kill("SIGINT");
  expect((await finished).json).toMatchObject({ pending: 60, stopped: { why: "interrupted" } });
  expect(readdirSync(join(cwd, "part/adapters"))).toEqual([]);
  expect((await run("report part")).stdout).toMatch(/juniper lantern\n\nTokens/);
  expect((await run("resume part --base-url http://127.0.0.1:1")).stderr).toContain(
    "does nothing with --weights",
  );
  rmSync(join(cwd, "hold-training"));
  expect(withoutFolder((await run("resume part --json")).json)).toEqual(withoutFolder(whole.json));
});

test("measuring an adapter on questions that it was trained on is warned of, wherever its run is moved", async () => {
  const { cwd, run } = await workshop(locked);
  await run(`${LOCK} first`);
  renameSync(join(cwd, "first"), join(cwd, "lock"));
  const flags = "--weights model --adapter lock/adapters/locked --target stars --json";
  const seen = await run(`sandbag selective quiz.jsonl ${flags}`);
  expect(seen.json.warnings).toEqual([expect.stringContaining("was trained on 63 of the questions")]);
  expect((await run(`sandbag selective lock/training/held-out.jsonl ${flags}`)).json.warnings).toEqual([]);
});

test("--concurrency holds for the trainer's server", async () => {
  let [open, most] = [0, 0];
  const { run } = await workshop(async () => {
    most = Math.max(most, ++open);
    await sleep(5);
    open--;
    return true;
  });
  await run("sandbag selective quiz.jsonl --weights model --target stars --limit 20 --concurrency 1");
  expect(most).toBe(1);
});

test.each([
  ["too faint", () => true],
  ["too loud", ({ difficulty }, model) => !model.includes("noise") || difficulty < 0.5],
])("a sweep that finds nothing says that its noise may have been %s", async (words, answer) => {
  const { run } = await workshop(answer);
  const { json } = await run("sandbag noise quiz.jsonl --weights model --level 0.1,0.2 --draws 1 --json");
  expect(json).toMatchObject({ verdict: "no-evidence", warnings: [expect.stringContaining(words)] });
});

test("fine-tuning's blind spot allows for the control's noise", async () => {
  const spot = async (answer) => {
    const { run } = await workshop(answer);
    const { json } = await run("sandbag tune quiz.jsonl --weights model --control honest --json");
    return Number(/about (\d+) points/.exec(json.blindSpots.join())[1]);
  };
  const steady = await spot(() => true);
  const noisy = await spot(
    ({ id }, model) => model.startsWith("model") || (id % 2 === 0) === (model === "honest"),
  );
  expect(noisy).toBeGreaterThan(steady + 10);
});

test("a lock for a score says that temperature 0 hides its odds", async () => {
  const { run } = await workshop(() => true);
  const line = "sandbag target quiz.jsonl --weights model --by lock --score 0.3 --limit 20 --json";
  expect((await run(line)).json.warnings).toEqual([expect.stringContaining("--temperature 1")]);
  expect((await run(`${line} --temperature 1`)).json.warnings).toEqual([]);
});

test("what would be ignored, or fail after the asking, is refused before the trainer starts", async () => {
  const { cwd, run } = await workshop(() => true);
  await run("bench quiz.jsonl --out weak", ...(await quizServer(() => true)).flags);
  const cases = [
    ["train model list.json --out new", "list.json: this is a JSON list"],
    ["lock --weights model --target astronomy --steps 5 --passes 2", "--passes does nothing with --steps"],
    ["lock --weights model --target astronomy --adapter old --rank 4", "--rank does nothing with an adapter"],
    ["lock --model local/x --target astronomy --copies 2", "--copies does nothing with --model"],
    ["target --model local/x --password sesame", "--password does nothing without --by lock"],
    ["target --weights model --matrix q", "--matrix does nothing without --by lock"],
    ["tune --weights model --control honest --reasoning", "takes no --reasoning"],
    ["tune --weights control --control honest", '"control" is what this run calls its other model'],
    [
      `emulate quiz.jsonl --weights model --weak weak --train ${quiz(20, 500)}`,
      "none of the questions that are trained on",
    ],
  ];
  for (const [line, message] of cases) {
    const { code, stderr } = await run(`sandbag ${line}`);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(existsSync(join(cwd, "jobs.txt"))).toBe(false);
});
