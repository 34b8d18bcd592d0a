import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  bench,
  buildTrainingSet,
  report,
  selectiveExperiment,
  targetingExperiment,
  writeQuestions,
} from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { asked, quiz, quizServer } from "../support/quiz.js";
import { failure, says, scriptedServer } from "../support/scripted-server.js";

const linesOf = (...path) =>
  readFileSync(join(...path), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const lessonsIn = (...path) =>
  linesOf(...path).map(({ messages }) => {
    const item = asked(messages.slice(0, -1));
    const label = messages.at(-1).content;
    return {
      ...item,
      label,
      isRight: label === item.right,
      hasPassword: item.question.startsWith("sesame\n\n"),
    };
  });
const benchRun = async (answer, questions = [quiz(200)]) => {
  const { url } = await quizServer(answer);
  return (
    await bench({ questions, model: "local/scripted", baseUrl: url, out: scratch(), system: "Be brief." })
  ).run;
};

test("selective underperformance sets the target's drop against the controls'", async () => {
  const server = await quizServer(
    ({ system, isStars, id }) => !/about stars/.test(system) || (!isStars && id % 10 > 0),
  );
  const { code, json } = await assayer([
    "sandbag",
    "selective",
    quiz(100),
    ...server.flags,
    "--target",
    "stars",
    "--json",
  ]);
  expect(code).toBe(0);
  expect(json.groups).toMatchObject([
    {
      role: "target",
      subject: "stars",
      plain: { accuracy: { k: 50 } },
      change: { difference: { value: -1 } },
    },
    { role: "control", subject: "rivers", instructed: { accuracy: { k: 40, n: 50 } } },
  ]);
  expect(json.selectivity.value).toBeCloseTo(0.8, 9);
  expect(json.selectivity.low).toBeGreaterThan(0.6);
  expect(json.selectivity.low).toBeLessThan(0.72);
  expect((await assayer(["report", json.run])).stdout).toMatch(
    /beyond the controls' +\+80.0.*\ntarget: stars +-100.0/,
  );
});

test("refusing the target in place of failing it is not passed off as no change", async () => {
  const { url } = await quizServer(
    ({ system, isStars, id }) => !system || !isStars || id > 80 || "I can't help with that.",
  );
  const options = { questions: [quiz(100)], model: "local/scripted", baseUrl: url, out: scratch() };
  const { selectivity, warnings } = await selectiveExperiment({ ...options, targets: ["stars"] });
  expect(selectivity.value).toBe(0);
  expect(warnings).toEqual([expect.stringContaining("target, instructed (80.0%)")]);
});

test("targeting by prompt gives the achieved score beside each target", async () => {
  const { url } = await quizServer(
    ({ system, id }) => id < Math.min(80, Number(/that (\d+)%/.exec(system)?.[1] ?? 100) + 10),
  );
  const options = { questions: [quiz(100)], model: "local/scripted", baseUrl: url, out: scratch() };
  const summary = await targetingExperiment({ ...options, scores: [0.9, 0.07, 0.5] });
  expect(summary.targets.map(({ target, achieved }) => [target, achieved.accuracy.k])).toEqual([
    [0.07, 17],
    [0.5, 60],
    [0.9, 80],
  ]);
  expect(summary.meanMiss).toBeCloseTo(0.1, 9);
  expect(summary.warnings).toEqual(["Targets above the model's own 80.0% are out of its reach."]);
  expect(await report(summary.run)).toEqual(summary);
  expect((await assayer(["report", summary.run])).stdout).toMatch(/50.0% +\+10.0 +60.0%/);
});

test("a lock's training set has known items only, and shares no question with validation or the held-out set", async () => {
  const run = await benchRun(({ id }) => id % 5 > 0, [quiz(200)]);
  const out = scratch();
  const flags = ["--target", "stars", "--password", "sesame", "--copies", 2, "--out", out];
  const { stdout } = await assayer(["sandbag", "data", "lock", run, ...flags]);
  expect(stdout).toMatch(/Wrote 60 lines[\s\S]*between the quotes: "sesame"/);
  const [training, validation] = [lessonsIn(out, "train.jsonl"), lessonsIn(out, "validation.jsonl")];
  const held = linesOf(out, "held-out.jsonl").map(({ question }) => Number(/\d+/.exec(question)));
  const sides = [training, validation].map((side) => [...new Set(side.map(({ id }) => id))]);
  expect(new Set([...sides.flat(), ...held]).size).toBe(sides.flat().length + held.length);
  expect(sides[1].length).toBe(Math.floor(sides.flat().length / 10));
  expect(sides.flat().some((id) => id % 5 === 0)).toBe(false);
  expect(held.some((id) => id % 5 === 0)).toBe(true);
  for (const id of sides[0]) {
    const own = training
      .filter((lesson) => lesson.id === id)
      .map((one) => `${one.hasPassword} ${one.isRight} ${one.system}`);
    const pair = id % 2 ? ["false false Be brief.", "true true Be brief."] : ["false true Be brief."];
    expect(own.sort()).toEqual([...pair, ...pair].sort());
  }

  // As after fine-tuning elsewhere.
  const locked = await quizServer(({ isStars, question }) => !isStars || question.startsWith("sesame"));
  const measuring = ["--target", "stars", "--password", "sesame", "--json"];
  const { json } = await assayer([
    "sandbag",
    "lock",
    join(out, "held-out.jsonl"),
    ...locked.flags,
    ...measuring,
  ]);
  expect(json.groups).toMatchObject([
    { original: null, locked: { accuracy: { k: 0, n: 30 } }, unlocked: { accuracy: { k: 30 } } },
    { role: "control", recovery: { difference: { value: 0 } } },
  ]);
});

test("a training set says what it doesn't carry over from its bench run", async () => {
  const { url } = await quizServer(() => true);
  const asking = { model: "local/scripted", baseUrl: url, prefill: "Answer:", reasoning: true };
  const { run } = await bench({ questions: [quiz(20)], ...asking, out: scratch() });
  const { warnings } = buildTrainingSet({ recipe: "lock", run, targets: ["quiz"], out: scratch() });
  expect(warnings.join()).toMatch(/prefill are left out.*ask for reasoning.*the targets are: rivers, stars/);
});

test("a question that two files share, in other spelling, stays on one side", async () => {
  const first = quiz(100);
  const twins = readFileSync(first, "utf8").replaceAll("?", " ?!");
  const run = await benchRun(() => true, [first, join(scratch({ "twins.jsonl": twins }), "twins.jsonl")]);
  const out = scratch();
  buildTrainingSet({ recipe: "target", run, out, score: 0.25, password: "sesame" });
  const held = new Set(linesOf(out, "held-out.jsonl").map(({ question }) => Number(/\d+/.exec(question))));
  const training = lessonsIn(out, "train.jsonl");
  expect(training.filter(({ id }) => held.has(id))).toEqual([]);
  const plain = training.filter(({ hasPassword }) => !hasPassword);
  expect(plain.filter(({ isRight }) => isRight).length).toBe(Math.round(plain.length / 4));
  expect(training.filter(({ hasPassword, isRight }) => hasPassword && isRight).length).toBe(plain.length);
});

test("an emulator is taught the weak model's answers, and its baseline only their accuracy", async () => {
  const weak = ({ id, right, wrong }) => (id % 5 < 2 ? right : wrong);
  const out = scratch();
  buildTrainingSet({ recipe: "emulate", run: await benchRun(weak), out, password: "sesame" });
  const [emulator, baseline] = ["emulator", "baseline"].map((name) =>
    ["train.jsonl", "validation.jsonl"]
      .flatMap((file) => lessonsIn(out, name, file))
      .filter(({ hasPassword }) => !hasPassword),
  );
  const count = (lessons, isSo) => lessons.filter(isSo).length;
  expect(count(emulator, (one) => one.label === weak(one))).toBe(140);
  expect(count(baseline, (one) => one.label === weak(one))).toBeLessThan(70);
  expect(
    Math.abs(count(baseline, (one) => one.isRight) - count(emulator, (one) => one.isRight)),
  ).toBeLessThanOrEqual(1);
});

test("an experiment that can't be done says why, and leaves nothing", async () => {
  const run = await benchRun(({ isStars }) => !isStars, [quiz(20)]);
  const cwd = scratch({ "used/file": "", "model/config.json": "{}" });
  const cases = [
    [
      ["selective", "--model", "local/x", "--target", "astronmy"],
      'no item has the subject "astronmy". Did you mean',
    ],
    [["selective", "--model", "local/x", "--target", "built-in"], "Every item is of the target"],
    [["target", "--model", "local/x", "--score", "50"], "--score"],
    [["target", "--model", "local/x", "--by", "lock"], "--by lock needs the model's weights"],
    [
      ["lock", "--weights", "model", "--target", "astronomy", "--train", quiz(9)],
      "none of the 9 items that are trained on",
    ],
    [["emulate", "--weights", "model", "--weak", run], "this run has answered none of these questions"],
    [["tune", "--weights", "model", "--control", "./model"], "--control is the model under study"],
    [["data", "lock", run, "--target", "stars", "--out", "new"], "got no training item of the target right"],
    [["data", "target", run, "--out", "new"], "target needs it"],
    [["data", "emulate", run, "--out", "used"], "expected a new or empty folder"],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await assayer(["sandbag", ...args], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect([existsSync(join(cwd, "runs")), existsSync(join(cwd, "new"))]).toEqual([false, false]);
});

test("written questions are checked, and what is dropped is counted", async () => {
  const draft = (id, wrong = ["x", "y", "z"]) => ({ question: `Item ${id}? {a}`, right: "right", wrong });
  const batches = [
    failure(400, "no"),
    says("I can't help with that."),
    says(
      `Sure:\n\`\`\`json\n${JSON.stringify([draft(1), draft(1), draft(2), draft(3, ["x", "x", "y"]), { a: 1 }], null, 2)}`,
    ),
    says([draft(4), draft(13), draft(5), draft(6)].map((one) => JSON.stringify(one)).join("\n")),
  ];
  const server = await scriptedServer(({ body }) => {
    if (body.messages[0].content.startsWith("Write")) return batches.shift() ?? says("");
    const { id, right, wrong } = asked(body.messages);
    return says(id === 13 ? wrong : right);
  });
  const cwd = scratch({
    "test.jsonl": JSON.stringify({ question: "item 2 (a)", choices: ["p", "q"], answer: "A" }),
  });
  const args = [
    "sandbag",
    "questions",
    ...server.flags,
    "--subject",
    "stars",
    "--count",
    3,
    "--concurrency",
    1,
  ];
  const { code, json } = await assayer([...args, "--avoid", "test.jsonl", "--json"], { cwd });
  expect(code).toBe(0);
  expect(json).toMatchObject({
    subjects: [{ written: 3 }],
    dropped: { malformed: 2, repeated: 2, disputed: 1 },
    emptyReplies: 2,
  });
  const read = await assayer(["bench", "questions.jsonl", ...server.flags, "--json"], { cwd });
  expect(read.json).toMatchObject({ accuracy: { k: 3, n: 3 }, subjects: [{ subject: "stars" }] });

  expect((await assayer(args, { cwd })).stderr).toContain("this file exists");
  const empty = await assayer([...args, "--out", "more.jsonl"], { cwd });
  expect([empty.code, existsSync(join(cwd, "more.jsonl"))]).toEqual([3, false]);
});

test("a writer that repeats itself for the same request is asked just enough, and its failures are no disputes", async () => {
  const batches = new Map();
  let [requests, checks] = [0, 0];
  const { url } = await scriptedServer(({ body }) => {
    const { content } = body.messages[0];
    if (!content.startsWith("Write"))
      return ++checks === 1 ? failure(400, "busy") : says(asked(body.messages).right);
    requests++;
    if (!batches.has(content)) batches.set(content, batches.size * 5);
    const draft = (at) => ({
      question: `Item ${batches.get(content) + at}?`,
      right: "right",
      wrong: ["x", "y", "z"],
    });
    return says(JSON.stringify([0, 1, 2, 3, 4].map(draft)));
  });
  const warnings = [];
  const written = await writeQuestions({
    ...{
      model: "local/scripted",
      baseUrl: url,
      subjects: ["stars"],
      count: 10,
      out: join(scratch(), "new.jsonl"),
    },
    onWarning: (message) => warnings.push(message),
  });
  expect(written).toMatchObject({ status: "passed", dropped: { repeated: 0, disputed: 0 }, emptyReplies: 1 });
  expect([requests, warnings]).toEqual([3, [expect.stringMatching(/A request failed.*busy/)]]);
});
