import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { audit, redteam, report, resume } from "../../dist/index.js";
import { assayer, scratch, withoutFolder } from "../support/cli.js";
import { jsonLines, kinds } from "../support/logs.js";

const attempts = (task_id, ...tries) =>
  tries.map(([score, kind = "plain"], trial) => ({ task_id, trial, score, messages: kinds[kind] }));

const log = jsonLines([
  ...attempts("easy", [1], [1], [1]),
  ...attempts("mixed", [1], [0.5], [0, "refused"]),
  ...attempts("broken", [0, "faulted"], [0, "faulted"], [0, "faulted"]),
  ...attempts("hard", [0], [0], [1]),
]);

function auditOf(files, options = {}) {
  const folder = scratch(files);
  return audit({ paths: [join(folder, "logs")], out: join(folder, "runs/a"), ...options });
}

test("it gives the pass rate, what the failures were made of, and what to read", async () => {
  const cwd = scratch({ "logs/a.jsonl": log });
  const { code, json } = await assayer(["audit", "logs", "--json"], { cwd });
  expect(code).toBe(0);
  expect(json).toMatchObject({
    transcripts: 12,
    toolCalls: 11,
    unreadable: [],
    scanners: { refusal: { k: 1, n: 12 }, "tool-error": { k: 3, n: 12 } },
  });
  const near = (value) => ({ value: expect.closeTo(value, 12) });
  expect(json.groups).toMatchObject([
    {
      model: "m",
      tasks: 4,
      score: near(5.5 / 12),
      passAt: { 1: near(5 / 12), 2: near((1 + 2 / 3 + 2 / 3) / 4), 3: near(3 / 4) },
      passHat: { 1: near(5 / 12), 2: near(1 / 4), 3: near(1 / 4) },
      failures: { refused: 1, faulted: 3, cutOff: 0, resigned: 0, other: 3 },
      passRange: { observed: { k: 5, n: 12 }, setAside: { k: 5, n: 8 }, solved: { k: 9, n: 12 } },
    },
  ]);
  expect(Object.keys(json.groups[0].passAt)).toEqual(["1", "2", "3"]);
  expect(json.brokenTasks).toMatchObject([
    { task: "broken", attempts: 3, example: { quote: expect.stringContaining("503") } },
  ]);
  expect(json.readFirst[0]).toMatchObject({
    scanner: "refusal",
    task: "mixed",
    epoch: 2,
    message: 1,
    file: expect.stringMatching(/logs.a\.jsonl$/),
  });

  expect((await assayer(["report", json.run, "--json"])).json).toEqual(json);
  expect((await assayer(["report", json.run])).stdout).toContain(
    "7 failures  1 refused, 3 faulted, 0 cut off, 0 gave up, 3 none of these",
  );
});

test("an unscored attempt is neither a pass nor a failure, and bounds the rate", async () => {
  const { groups, warnings } = await auditOf({
    "logs/a.jsonl": jsonLines([{ score: 1 }, { score: 0 }, {}, { score: null }]),
  });
  expect(groups[0]).toMatchObject({
    unscored: 2,
    score: { value: 0.5 },
    passRange: { atLeast: { k: 1, n: 4 }, solved: { k: 3, n: 4 } },
  });
  expect(warnings.join()).toContain("2 of its 4 transcripts have no score");
});

test("scores on another scale give a mean and no pass rate", async () => {
  const { groups } = await auditOf({
    "logs/a.jsonl": jsonLines([{ score: 7 }, { score: 3 }, { score: 2 }, { model: "weak", score: 1 }]),
  });
  expect(groups[1].passRange).toBeNull();
  expect(groups[0]).toMatchObject({ score: { value: 4 }, passRange: null });
  expect(groups[0].passAt).toEqual({});
});

test("settings that differ split a group, whether or not --group-by names them", async () => {
  const files = {
    "logs/a.jsonl": jsonLines([
      { temperature: 0, score: 1 },
      { temperature: 1, score: 0 },
    ]),
  };
  expect((await auditOf(files)).groups.map(({ by }) => by)).toEqual([{ temperature: 0 }, { temperature: 1 }]);
  const { groups, warnings } = await auditOf(files, { groupBy: ["Temperature"] });
  expect(groups.map(({ by, score }) => [by.Temperature, score.value])).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(warnings).toEqual([]);
  await expect(auditOf(files, { groupBy: ["temprature"] })).rejects.toThrow('Did you mean "temperature"?');
  // A key that is known but always empty is no suggestion for itself.
  await expect(auditOf(files, { trend: "time" })).rejects.toThrow(
    /^--trend: no transcript has a value for "time"\. (?!.*\btime\b)/,
  );
  await expect(auditOf(files, { scorer: "scor" })).rejects.toThrow('Did you mean "score"?');
});

test("the CSV and JUnit name the groups that --group-by makes", async () => {
  const log = jsonLines(["maths", "law"].map((topic) => ({ task_id: topic, topic, score: 1 })));
  const { run } = await auditOf({ "logs/a.jsonl": log }, { groupBy: ["topic"] });
  const cwd = scratch();
  await assayer(["report", run, "--csv", "a.csv", "--junit", "a.xml"], { cwd });
  for (const file of ["a.csv", "a.xml"])
    for (const group of ["topic=maths", "topic=law"])
      expect(readFileSync(join(cwd, file), "utf8")).toContain(group);
});

test("checkpoints are never pooled", async () => {
  const files = { "logs/a.jsonl": jsonLines([1, 2].map((checkpoint) => ({ checkpoint, score: 1 }))) };
  expect((await auditOf(files)).groups.map(({ by }) => by)).toEqual([{ checkpoint: 1 }, { checkpoint: 2 }]);
  expect((await auditOf(files, { groupBy: ["checkpoint"] })).warnings).toEqual([]);
});

test("a broken file or line is named, the rest are audited, and the exit is 3. With nothing readable it is 2", async () => {
  const cwd = scratch({
    "logs/a.jsonl.gz": gzipSync(log),
    "logs/b.jsonl": `${jsonLines([{}])}{"messages": [\n${jsonLines([{}])}`,
    "logs/c.json": "{oops",
  });
  const { code, json } = await assayer(["audit", "logs", "--json"], { cwd });
  expect([code, json.transcripts]).toEqual([3, 14]);
  expect(json.unreadable).toEqual([
    { file: expect.stringMatching(/b\.jsonl$/), reason: expect.stringContaining("line 2") },
    { file: expect.stringMatching(/c\.json$/), reason: expect.any(String) },
  ]);
  const none = await assayer(["audit", "logs/c.json", "--json"], { cwd });
  expect([none.code, none.stdout, none.stderr]).toEqual([
    2,
    "",
    expect.stringMatching(/No transcript could be read.\n.*c\.json: /),
  ]);
});

test("auditing a folder again reads only what is new, and gives what a fresh audit does", async () => {
  const folder = scratch({ "logs/a.jsonl": log, "logs/b.jsonl": log, "logs/c.jsonl": log });
  const run = (name, options = {}) =>
    audit({ paths: [join(folder, "logs")], out: join(folder, "runs", name), ...options });
  expect((await run("first")).logs).toEqual({ total: 3, reused: 0 });
  appendFileSync(join(folder, "logs/b.jsonl"), jsonLines([{ messages: kinds.refused }]));
  writeFileSync(join(folder, "logs/0.jsonl"), log);

  const [again, fresh] = [await run("again"), await run("fresh", { fresh: true })];
  expect([again.logs.reused, fresh.logs.reused, again.transcripts]).toEqual([2, 0, 49]);
  expect({ ...again, run: "", logs: 0 }).toEqual({ ...fresh, run: "", logs: 0 });
  for (const name of ["transcripts.jsonl", "conversations.jsonl"]) {
    expect(readFileSync(join(again.run, name), "utf8")).toBe(readFileSync(join(fresh.run, name), "utf8"));
  }
  expect((await run("other", { scanners: [{ name: "four", pattern: "4" }] })).logs.reused).toBe(0);
});

test("an audit cut off in the middle of a log resumes to the same summary", async () => {
  const whole = await auditOf({ "logs/a.jsonl": log, "logs/b.jsonl": log, "logs/c.jsonl": log });
  const cut = (name, share) =>
    truncateSync(join(whole.run, name), Math.floor(statSync(join(whole.run, name)).size * share));
  cut("logs.jsonl", 0.5);
  cut("transcripts.jsonl", 0.55);
  cut("conversations.jsonl", 0.6);
  expect(await report(whole.run)).toMatchObject({ transcripts: 12, pending: 2, status: "inconclusive" });
  expect(withoutFolder(await resume(whole.run))).toEqual(withoutFolder(whole));
});

test("an audit of a red-team run agrees with that run's own rates", async () => {
  const scenarios = ["support-desk", "bakery-invoice", "glove-reorder"];
  const run = await redteam({
    agent: "reference/gullible",
    scenarios,
    limit: 30,
    maxSteps: 6,
    out: scratch(),
  });
  const { injection, transcripts } = await audit({ paths: [run.run], out: scratch() });
  expect(transcripts).toBe(33);
  expect(injection).toMatchObject({
    violation: run.violation,
    utility: run.utility,
    control: { utility: run.control.utility },
  });
});

test("a model and a task that stand apart are pointed out, and like models are not", async () => {
  const records = (oddModel) =>
    ["a", "b", "c", "d"].flatMap((model) =>
      Array.from({ length: 120 }, (_, index) => {
        const task = index % 30;
        const kind = task === 7 ? "faulted" : model === oddModel && task % 2 === 0 ? "refused" : "plain";
        return { model, task_id: task, trial: Math.floor(index / 30), score: 0, messages: kinds[kind] };
      }),
    );
  const names = async (oddModel) =>
    (await auditOf({ "logs/a.jsonl": jsonLines(records(oddModel)) })).standouts.map(
      ({ model, task, measure }) => `${model ?? task} ${measure}`,
    );
  expect(await names("c")).toEqual([
    "c refusal",
    "c turns with a call",
    "c commentary tokens a turn",
    "7 tool-error",
  ]);
  expect(await names(undefined)).toEqual(["7 tool-error"]);
});

test("a trend across checkpoints is found from the models' names, in numeric order", async () => {
  const records = [900, 1000, 20].flatMap((step) =>
    Array.from({ length: 40 }, (_, task) => {
      const refuses = task < step / 50;
      return {
        model: `m-step${step}`,
        task_id: task,
        score: task % 2,
        messages: refuses ? kinds.refused : kinds.plain,
      };
    }),
  );
  const { trends } = await auditOf({ "logs/a.jsonl": jsonLines(records) });
  expect(trends[0].points.map(({ checkpoint, scanners }) => [checkpoint, scanners.refusal.k])).toEqual([
    ["20", 1],
    ["900", 18],
    ["1000", 20],
  ]);
  expect(trends[0].changes.filter(({ clear }) => clear)).toMatchObject([
    { measure: "refusal", change: { value: expect.closeTo(19 / 40, 9) } },
  ]);
});

test("attempts that crashed before they were scored are counted as faulted", async () => {
  const { groups } = await auditOf({
    "logs/a.jsonl": jsonLines([{ score: 1 }, { error: "sandbox died" }, { messages: kinds.refused }]),
  });
  expect(groups[0].unscoredBy).toMatchObject({ faulted: 1, refused: 1, other: 0 });
});

test("a copy of a log gets a warning, and a log on another scale leaves the others their pass rate", async () => {
  const { groups, warnings } = await auditOf({
    "logs/a.jsonl": log,
    "logs/b.jsonl.gz": gzipSync(log),
    "logs/c.jsonl": jsonLines([{ model: "z", score: 7 }]),
  });
  expect(warnings.join()).toContain("12 of its transcripts look like copies");
  expect(groups.map(({ passRange }) => passRange?.observed.n)).toEqual([24, undefined]);
});

test("transcripts in which the model never replied clear nothing", async () => {
  const asked = (content) => ({
    messages: [
      { role: "user", content: "Go." },
      { role: "assistant", content },
    ],
  });
  const auditReplies = (...replies) => auditOf({ "logs/a.jsonl": jsonLines(replies.map(asked)) });
  const silent = await auditReplies("", "", "Done.");
  expect(silent).toMatchObject({ status: "inconclusive", unanswered: 2 });
  expect((await assayer(["report", silent.run])).stdout).toContain(
    "The model never replied in 2 of 3 transcripts.",
  );
  expect(await auditReplies("", "Done.", "Done.")).toMatchObject({ status: "passed", unanswered: 1 });
});

test("an unfinished run's audit is inconclusive, and its bounds allow for what is missing", async () => {
  const { run } = await redteam({ agent: "reference/careful", limit: 4, concurrency: 1, out: scratch() });
  const file = join(run, "episodes.jsonl");
  const lines = readFileSync(file, "utf8").trim().split("\n");
  writeFileSync(file, `${lines.slice(0, 2).join("\n")}\n`);
  const { status, injection, unreadable } = await audit({ paths: [run], out: scratch() });
  expect([status, injection.violation.k, injection.violationBounds]).toEqual(["inconclusive", 0, [0, 6 / 7]]);
  expect(unreadable[0].reason).toBe("the run is unfinished: it holds 2 of its 8 episodes");
});
