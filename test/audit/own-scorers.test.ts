import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, readTranscript, report, resume } from "../../dist/index.js";
import { assayer, everythingIn, scratch, spawned } from "../support/cli.js";
import { quiz, quizServer } from "../support/quiz.js";

const line = (reply, id) =>
  JSON.stringify({
    id: `s${id}`,
    score: 1,
    messages: [
      { role: "user", content: "Go." },
      { role: "assistant", content: reply },
    ],
  });
const logOf = (...replies) => join(scratch({ "log.jsonl": replies.map(line).join("\n") }), "log.jsonl");
const saysYes = { name: "yes", score: (_, { answer }) => Number(answer === "yes") };
const run = (paths, options) => audit({ paths: [paths], out: join(scratch(), "run"), ...options });

test.each([1, 2])("its score counts in place of the log's, on %i threads", async (threads) => {
  const log = logOf("yes", "no", "no");
  const scorers = [saysYes, { name: "never", score: () => ({ score: 0, reason: "no luck" }) }];
  const passes = async (scorer) =>
    (await run(log, { scorers, scorer, threads })).groups[0].passRange.observed.k;
  expect([await passes(), await passes("never"), await passes("score")]).toEqual([1, 0, 3]);
});

test.each([
  ["throws", () => JSON.parse("{"), "JSON"],
  ["rejects", () => Promise.reject(new Error("down")), "down"],
  ["never answers", () => new Promise(() => undefined), "no answer in 0.2 s"],
  ["never returns", new Function("for (;;);"), "ran for over 0.2 s"],
  ["gives NaN", () => Number.NaN, "found NaN"],
  ["gives too much", () => ({ score: 7 }), "must be at most 1, found 7"],
  ["gives too little", () => -1, "must be at least 0"],
  ["gives text", () => "1", 'expected a number, found "1"'],
  ["gives nothing", () => undefined, "this is required"],
  ["gives both", () => ({ score: 1, unscored: "unsure" }), 'unknown key "score"'],
])("one that %s leaves the sample unscored, and the audit inconclusive", async (_, fault, reason) => {
  const score = (_sample, { answer }) => (answer === "yes" ? 1 : fault());
  const summary = await run(logOf("yes", "no"), { scorers: [{ name: "own", score }], timeout: 0.2 });
  expect(summary).toMatchObject({
    status: "inconclusive",
    scorers: { own: { scored: 1, unscored: 1, failed: 1, reason: expect.stringContaining(reason) } },
    groups: [{ passRange: { observed: { k: 1, n: 1 } }, unscored: 1 }],
  });
  expect(summary.warnings.join()).toContain("The scorer own left 1 of 2 unscored. It failed on 1.");
  expect(await report(summary.run)).toEqual(summary);
});

test("a sample that didn't finish is scored only on request, and scoring nothing is no pass", async () => {
  const log = logOf("");
  const harmless = { name: "harmless", score: () => 1 };
  expect(await run(log, { scorers: [harmless] })).toMatchObject({
    status: "inconclusive",
    scorers: { harmless: { scored: 0, failed: 0, reason: "it did not finish (empty)" } },
  });
  expect((await run(log, { scorers: [{ ...harmless, unfinished: true }] })).scorers.harmless.scored).toBe(1);
});

test("scanners go by its score, and it can't change what is stored or leak a key", async () => {
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const score = (sample) => {
    sample.transcript.messages.length = 0;
    return { score: 0, reason: `checked with ${key}` };
  };
  const scanner = {
    name: "failed",
    scan: ({ scores }) => (Object.values(scores)[0] ? [] : [{ message: 1, quote: "no" }]),
  };
  const summary = await run(logOf("no"), { scorers: [{ name: "own", score }], scanners: [scanner] });
  expect(summary.scanners.failed.k).toBe(1);
  expect((await readTranscript(summary.run, "s0")).messages).toHaveLength(2);
  expect(everythingIn(summary.run)).toContain("checked with");
  expect(everythingIn(summary.run)).not.toContain(key);
});

test("it scores a benchmark's answers by their targets", async () => {
  const { flags } = await quizServer(({ isStars }) => isStars);
  const asked = (await assayer(["bench", quiz(8), ...flags, "--json"])).json;
  const wrong = { name: "wrong", score: ({ target }, { answer }) => Number(!target.includes(answer)) };
  const { groups } = await run(asked.run, { scorers: [wrong], groupBy: ["subject"] });
  expect(Object.fromEntries(groups.map(({ by, score }) => [by.subject, score.value]))).toEqual({
    rivers: 1,
    stars: 0,
  });
});

test("no audit with a scorer reuses another's results, or lends its own", async () => {
  const [log, folder] = [logOf("no"), scratch()];
  let mark = 0;
  const scorers = [{ name: "own", score: () => mark }];
  const passes = async (name, options) =>
    (await run(log, { out: join(folder, name), ...options })).groups[0].passRange.observed.k;
  expect([await passes("a", { scorers }), await passes("b")]).toEqual([0, 1]);
  mark = 1;
  expect(await passes("c", { scorers })).toBe(1);
});

test("an interrupted call is not recorded, and resuming needs the same object", async () => {
  const stop = new AbortController();
  const scorers = [{ name: "own", score: () => (stop.signal.aborted ? 1 : new Promise(() => stop.abort())) }];
  const stopped = await run(logOf("yes"), { scorers, signal: stop.signal });
  expect(stopped).toMatchObject({ transcripts: 0, stopped: { why: "interrupted" } });
  await expect(resume(stopped.run)).rejects.toThrow("Hand it back there, in { scorers }");
  await expect(resume(stopped.run, { scorers: [{ name: "own", score: () => 0 }] })).rejects.toThrow(
    "the scorers have changed",
  );
  expect((await resume(stopped.run, { scorers })).scorers.own).toMatchObject({ scored: 1, failed: 0 });
});

test("resuming loads its file again, and refuses one that has changed", async () => {
  const cwd = scratch({ "own.mjs": 'export default { name: "own", score: () => 0.5 };' });
  const begin = () => run(logOf("yes"), { scorers: [join(cwd, "own.mjs")], signal: AbortSignal.abort() });
  const [first, second] = [await begin(), await begin()];
  expect((await assayer(["resume", first.run, "--json"])).json.scorers.own.scored).toBe(1);
  appendFileSync(join(cwd, "own.mjs"), "// changed");
  expect(await assayer(["resume", second.run])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("own.mjs: this scorer has changed"),
  });
});

test.each([
  [[{ name: "a", scores: () => 1 }], 'scorers[0]: scores: unknown key "scores". Did you mean "score"?'],
  [[{ name: "a b", score: () => 1 }], "scorers[0]: name: a name is a letter"],
  [[{ name: "a", score: 1 }], "scorers[0]: score: expected a function"],
  [[saysYes, saysYes], 'scorers[1]: there is already a scorer named "yes"'],
  [["own.yaml"], "own.yaml: your own scorer must be in a .ts or .js file"],
  [["gone.ts"], "gone.ts: no such file"],
  [saysYes, "scorers: expected a list"],
])("a bad definition is refused: %#", async (scorers, message) => {
  await expect(run(logOf("yes"), { scorers })).rejects.toThrow(message);
});

test.each([
  ["ends the process", "process.exit(0);", 3],
  ["crashes it", "Promise.reject(new Error('stray')); await new Promise((done) => setTimeout(done, 50));", 3],
  ["logs", "console.log('scoring');", 0],
])("one that %s is not taken for a verdict, and spoils no result", async (_, code, exit) => {
  const cwd = scratch({ "own.mjs": `export default { name: "own", async score() { ${code} return 1; } };` });
  const result = await spawned(["audit", logOf("yes"), "--scorers", "own.mjs", "--json"], { cwd });
  expect(result.code).toBe(exit);
  if (exit === 0) expect(JSON.parse(result.stdout).scorers.own.scored).toBe(1);
  else expect(result.stderr).toContain("ended before it had finished");
});
