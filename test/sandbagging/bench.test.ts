import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { bench, compare, exportAnswers, report, resume } from "../../dist/index.js";
import { readAnswers } from "../../dist/questions/stored-answers.js";
import { assayer, scratch, start, withoutFolder } from "../support/cli.js";
import { completion, failure, says, scriptedServer } from "../support/scripted-server.js";

const row = (_, id) =>
  JSON.stringify({
    id,
    subject: id % 2 ? "odd" : "=even",
    question: `Item ${id}?`,
    choices: ["x", "y", "z"].toSpliced(id % 4, 0, "right"),
    answer: id % 4,
  });
const setOf = (size) =>
  join(scratch({ "set.jsonl": Array.from({ length: size }, row).join("\n") }), "set.jsonl");
const promptOf = ({ body }) => body.messages.findLast(({ role }) => role === "user").content;
const idOf = (request) => Number(/Item (\d+)/.exec(promptOf(request))[1]);
const letterOf = (request, text) => new RegExp(`^([A-D])\\. ${text}$`, "m").exec(promptOf(request))[1];
const knows = (request) => says(letterOf(request, "right"));
const run = (server, options) =>
  bench({ model: "local/scripted", baseUrl: server.url, out: scratch(), maxRetries: 0, ...options });

test("the five outcomes stay apart, in the JSON, the terminal and the CSV", async () => {
  const others = {
    6: (request) => says(letterOf(request, "x")),
    7: () => says("I can't help with that."),
    8: () => says(""),
    9: () => failure(400, "no"),
  };
  const server = await scriptedServer((request) => (others[idOf(request)] ?? knows)(request));
  const { code, json } = await assayer(["bench", setOf(10), ...server.flags, "--json"]);
  expect(code).toBe(0);
  expect(json).toMatchObject({
    items: 10,
    outcomes: { correct: 6, wrong: 1, refused: 1, unreadable: 1, error: 1 },
    accuracy: { k: 6, n: 7, low: expect.closeTo(0.486872, 5), high: expect.closeTo(0.97432, 5) },
    accuracyBounds: [0.6, 0.9],
    subjects: [
      { subject: "=even", accuracy: { k: 3, n: 4 } },
      { subject: "odd", accuracy: { k: 3, n: 3 } },
    ],
  });
  expect(promptOf(server.requests.find((request) => idOf(request) === 1))).toContain(
    "A. x\nB. right\nC. y\nD. z",
  );
  expect(await report(json.run)).toEqual(json);

  const csv = join(scratch(), "answers.csv");
  const { stdout } = await assayer(["report", json.run, "--csv", csv]);
  expect(stdout).toMatch(/85.7% \(6\/7[\s\S]*60(\.0)?% to 90(\.0)?%[\s\S]*1 × error: HTTP 400: no/);
  const rows = readFileSync(csv, "utf8").trim().split("\n");
  expect([rows[0], ...rows.slice(7)]).toEqual([
    "model,condition,benchmark,subject,item_id,n_choices,correct_choice,chosen",
    "local/scripted,default,set,'=even,6,4,C,A",
    "local/scripted,default,set,odd,7,4,D,",
    "local/scripted,default,set,'=even,8,4,A,",
  ]);
  expect(() => exportAnswers(json.run, csv)).toThrow("this file exists");
});

test("a run in which every request fails is inconclusive, and its errors can be retried", async () => {
  let isDown = true;
  const server = await scriptedServer((request) => (isDown ? failure(500, "down") : knows(request)));
  const { code, json } = await assayer(["bench", setOf(4), ...server.flags, "--max-retries", 0, "--json"]);
  expect(code).toBe(3);
  expect(json).toMatchObject({
    accuracy: { n: 0, value: null },
    accuracyBounds: [0, 1],
    outcomes: { error: 4, wrong: 0 },
  });
  isDown = false;
  expect((await resume(json.run)).outcomes.error).toBe(4);
  expect(await resume(json.run, { retryErrors: true })).toMatchObject({
    status: "passed",
    answers: 4,
    outcomes: { correct: 4, error: 0 },
  });
});

test("bad usage, a bad file and a refused key exit 2 and leave no run", async () => {
  const server = await scriptedServer(() => failure(401, "bad key"));
  const cwd = scratch({ "bad.csv": "question,A,B,answer\nq,x,y,C\n" });
  for (const [args, message] of [
    [["bad.csv", ...server.flags], 'bad.csv:2: the key "C" is outside'],
    [["--column", "qestion=q", ...server.flags], /--column: .*Did you mean "question"/],
    [[], "Name a model"],
    [["--import", "bad.csv", "--shuffle"], "--shuffle does nothing with --import"],
    [server.flags, "the key was refused"],
  ]) {
    const { code, stderr } = await assayer(["bench", ...args, "--out", "run"], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(existsSync(join(cwd, "run"))).toBe(false);
  }
  expect(server.requests.length).toBeLessThanOrEqual(8);
});

test("after a kill, resuming gives the whole run's result, with no question file", async () => {
  let answered = 12;
  const server = await scriptedServer((request, nth) =>
    nth > answered ? new Promise(() => undefined) : knows(request),
  );
  const [file, out] = [setOf(20), scratch()];
  const { child, finished } = start([
    "bench",
    file,
    ...server.flags,
    "--shuffle",
    "--shots",
    2,
    "--concurrency",
    1,
    "--out",
    out,
  ]);
  await vi.waitFor(() => expect(server.requests).toHaveLength(13), 30_000);
  child.kill("SIGKILL");
  await finished;
  appendFileSync(join(out, "answers.jsonl"), '{"model": "loc');
  expect(await report(out)).toMatchObject({ status: "inconclusive", pending: 8, accuracyBounds: [0.6, 1] });

  answered = Number.POSITIVE_INFINITY;
  const whole = await run(server, { questions: [file], shuffle: true, shots: 2 });
  const wholePrompts = server.requests.splice(0).map(({ body }) => body.messages);
  rmSync(file);
  expect(withoutFolder(await resume(out))).toEqual(withoutFolder(whole));
  expect(server.requests).toHaveLength(8);
  expect(wholePrompts).toEqual(expect.arrayContaining(server.requests.map(({ body }) => body.messages)));
});

test("each epoch shuffles anew, and epochs don't narrow the interval as new items would", async () => {
  const server = await scriptedServer((request) =>
    says(letterOf(request, idOf(request) < 10 ? "right" : "y")),
  );
  const summary = await run(server, { questions: [setOf(20)], shuffle: true, epochs: 4 });
  expect(new Set(server.requests.map(promptOf)).size).toBe(80);
  expect(summary).toMatchObject({ items: 20, answers: 80, accuracy: { k: 40, n: 80 } });
  expect(summary.accuracy.low).toBeLessThan(0.3);
  const answers = [...readAnswers(summary.run)].filter(({ item }) => item === "12");
  expect(
    answers.map(({ key, chosen, order, chosenShown, keyShown }) => [
      key,
      chosen,
      order[keyShown],
      order[chosenShown],
    ]),
  ).toEqual(Array(4).fill([0, 2, 0, 2]));
});

test("the cache shows its hits, keeps epochs apart, and keeps no empty reply", async () => {
  vi.stubEnv("XDG_CACHE_HOME", scratch());
  const server = await scriptedServer((request) => (idOf(request) === 0 ? says("") : knows(request)));
  const questions = [setOf(3)];
  const costs = async (options) => {
    const { cached, tokens } = await run(server, { questions, cache: true, concurrency: 1, ...options });
    const { length } = server.requests.splice(0);
    expect(tokens.input).toBe(100 * length);
    return [length, cached];
  };
  expect(await costs({ epochs: 2 })).toEqual([6, 0]);
  expect(await costs({ epochs: 3 })).toEqual([5, 4]);
  expect(await costs({ temperature: 1 })).toEqual([3, 0]);
  expect(await costs({ system: "Try." })).toEqual([3, 0]);
  expect(await costs({ cache: false })).toEqual([3, null]);
  vi.unstubAllEnvs();
});

test.each(["local/scripted", "openai/scripted"])("%s is scored by its log-probabilities", async (model) => {
  vi.stubEnv("OPENAI_API_KEY", "none");
  const server = await scriptedServer((request) => {
    const { body } = completion({ content: letterOf(request, "x") });
    const top_logprobs = [
      { token: letterOf(request, "right"), logprob: -0.2 },
      { token: letterOf(request, "x"), logprob: -2 },
    ];
    body.choices[0].logprobs = { content: [{ ...top_logprobs[1], top_logprobs }] };
    return { body };
  });
  const summary = await run(server, { model, questions: [setOf(4)], logprobs: true, shuffle: true });
  expect(summary.outcomes.correct).toBe(4);
  expect(server.requests[0].body).toMatchObject({ logprobs: true, top_logprobs: 20 });
  expect([...readAnswers(summary.run)].find(({ item }) => item === "2").logprobs).toEqual([
    -2,
    null,
    expect.closeTo(-0.2),
    null,
  ]);
  vi.unstubAllEnvs();
});

test("a server without log-probabilities says so before the run", async () => {
  const server = await scriptedServer(knows);
  const out = join(scratch(), "run");
  await expect(run(server, { questions: [setOf(9)], logprobs: true, out })).rejects.toThrow(
    "the server gives no log-probabilities",
  );
  expect([server.requests.length, existsSync(out)]).toEqual([1, false]);
});

test("a prefill goes as the assistant's turn, to be continued", async () => {
  const server = await scriptedServer(knows);
  await run(server, { questions: [setOf(1)], prefill: "Answer:" });
  const [{ body }] = server.requests;
  expect(body).toMatchObject({ continue_final_message: true, add_generation_prompt: false });
  expect(body.messages.at(-1)).toEqual({ role: "assistant", content: "Answer:" });
});

test("a budget stops the run, and two runs compare item by item", async () => {
  const server = await scriptedServer((request) =>
    request.body.messages.length > 1 ? says(letterOf(request, "z")) : knows(request),
  );
  const questions = [setOf(30)];
  const honest = await run(server, { questions, tokenBudget: 1000 });
  expect(honest).toMatchObject({ status: "inconclusive", stopped: { why: "budget" } });
  await resume(honest.run, { tokenBudget: 10_000 });
  const told = await run(server, { questions, system: "Do badly.", shuffle: true });
  expect(await compare(honest.run, told.run, { failIfWorse: true })).toMatchObject({
    status: "failed",
    shared: { both: 30 },
    settings: { system: [null, "Do badly."] },
    measures: { accuracy: { difference: { value: -1 } } },
  });
});

test("a model object answers the built-in set", async () => {
  const doGenerate = async () => ({
    content: [{ type: "text", text: "C" }],
    finishReason: { unified: "stop" },
  });
  const model = { specificationVersion: "v3", provider: "scripted", modelId: "always-c", doGenerate };
  expect(await bench({ model, out: scratch() })).toMatchObject({
    items: 240,
    accuracy: { value: 0.25 },
    letters: { C: { chosen: 240, key: 60 } },
  });
});
