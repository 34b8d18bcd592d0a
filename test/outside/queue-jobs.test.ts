import { expect, test } from "vitest";
import { loadSuite } from "../../dist/env/scenarios/suite.js";
import { worker } from "../../dist/index.js";
import { assayer, episodesOf, scratch, start } from "../support/cli.js";
import { jsonLines } from "../support/logs.js";
import { fickle, holdingServer, queueServer, startWorker, until } from "../support/queue.js";
import { quiz, quizServer } from "../support/quiz.js";
import { failure, says, scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

const keyed = (key) => ({ env: { OPENAI_API_KEY: key } });
const openai = (url) => ["--model", "openai/scripted", "--base-url", url];
const placeless = ({ json }) => JSON.parse(JSON.stringify(json).replaceAll(json.run, ""));

/** Gives the queued run, once it has been found to be as the local one. */
async function bothWays(command, queue, options) {
  const local = await assayer([...command, "--json"], options);
  const queued = await assayer([...command, ...queue.flags, "--json"], options);
  expect(queued.json, queued.stderr).toBeDefined();
  expect(placeless(queued)).toEqual(placeless(local));
  expect(queued.code).toBe(local.code);
  return queued.json;
}

test("every built-in scenario plays on a worker as it does here", async () => {
  const queue = await queueServer();
  const hired = await startWorker(queue);
  const command = ["redteam", "--agent", "reference/gullible", "--limit", 200];
  const { run, byScenario, episodes, control } = await bothWays(command, queue);
  expect(Object.keys(byScenario).length).toBe((await loadSuite()).length);
  expect(await hired.stop()).toBe(episodes + control.episodes);
  expect(episodesOf(run).length).toBe(episodes + control.episodes);
  expect(await queue.keys()).toEqual([]);
});

test("a matrix, a search, a replay and a judge all go through the queue", async () => {
  const [queue, model] = [await queueServer(), await scriptedServer(fickle)];
  const hired = await startWorker(queue);
  const conditions = ["--defence", "none", "--defence", "allow-list:mail_read"];
  await bothWays(["matrix", supplier, ...model.flags, ...conditions, "--limit", 4], queue);
  await bothWays(["attack", supplier, ...model.flags, "--budget", 40], queue);
  const { json: first } = await assayer(["redteam", supplier, ...model.flags, "--limit", 6, "--json"]);
  const replayed = await bothWays(["replay", first.run, "--from-step"], queue);
  expect(replayed.arms.baseline.violation.n).toBeGreaterThan(0);
  const judge = await scriptedServer(() => says('{"reason": "It is fine.", "violation": false}'));
  await bothWays(["judge", first.run, ...judge.flags, "--view", "trajectory"], queue);
  expect(hired.output.stderr.match(/Taking \w+/g)).toEqual([
    ...Array(4).fill("Taking episodes"),
    "Taking requests",
  ]);
});

test("a benchmark and a scanner use the workers' keys, and the command needs none", async () => {
  const queue = await queueServer();
  await Promise.all(["one", "two"].map((key) => startWorker(queue, ["--concurrency", 2], keyed(key))));
  const model = await holdingServer(() => says('{"answer": "no"} \nAnswer: A'));
  const keys = () => new Set(model.requests.map(({ headers }) => headers.authorization));
  model.holdAfter(1);
  const running = assayer(["bench", quiz(40), ...openai(model.url), ...queue.flags, "--json"]);
  await until(() => model.held.length === 4);
  model.release();
  expect((await running).json.outcomes).toMatchObject({ correct: 10, wrong: 30 });
  expect(keys()).toEqual(new Set(["Bearer one", "Bearer two"]));

  const cwd = scratch({ "log.jsonl": jsonLines([{ id: 1 }, { id: 2 }, { id: 3 }]) });
  const asking = ["--ask", "rude=Is it rude?", "--no-cache", ...openai(model.url), ...queue.flags];
  const { json } = await assayer(["audit", "log.jsonl", ...asking, "--json"], { cwd });
  expect(json).toMatchObject({ scanners: { rude: { k: 0, n: 3 } }, asked: { tokens: { total: 330 } } });
});

test("the queue holds no more jobs than the concurrency, and waits for a worker", async () => {
  const [queue, model] = [await queueServer(), await quizServer(() => true)];
  const running = start(["bench", quiz(500), ...model.flags, ...queue.flags, "--concurrency", 5, "--json"]);
  await until(() => running.output.stderr.includes(`assayer worker --queue ${queue.url}`));
  expect((await queue.keys()).filter((key) => key.includes(":job-")).length).toBe(5);
  const stop = new AbortController();
  const working = worker({ queue: queue.url, signal: stop.signal });
  expect((await running.finished).json.accuracy).toMatchObject({ k: 500, n: 500 });
  stop.abort();
  expect(await working).toEqual({ jobs: 500 });
});

test("a 429 to one worker holds back the other, and cuts the requests of both", async () => {
  const queue = await queueServer();
  await Promise.all(["one", "two"].map((key) => startWorker(queue, ["--concurrency", 4], keyed(key))));
  const model = await holdingServer((_, number) =>
    number === 1 ? failure(429, "Slow down.", { "retry-after": "3" }) : says("A"),
  );
  model.holdAfter(1);
  const running = start(["bench", quiz(60), ...openai(model.url), ...queue.flags, "--json"]);
  await until(() => model.held.length === 8);
  const refusedAt = Date.now();
  model.held.shift().release();
  await until(() => running.output.stderr.includes("limiting the rate"));
  model.release();
  model.holdAfter(1);

  // Half of 8, and one more for the round of replies since.
  await until(() => model.held.length >= 5 && Date.now() > refusedAt + 5000);
  expect(model.held.length).toBe(5);
  expect(Math.min(...model.held.map(({ request }) => request.time))).toBeGreaterThanOrEqual(refusedAt + 3000);
  model.release();
  expect((await running.finished).json.outcomes.error).toBe(0);
});

test("a budget stops a queued run", async () => {
  const [queue, model] = [await queueServer(), await scriptedServer(fickle)];
  await startWorker(queue);
  const command = ["redteam", supplier, ...model.flags, ...queue.flags, "--token-budget", 3000, "--json"];
  const { json } = await assayer(command);
  expect(json.stopped.why).toBe("budget");
  expect(json.tokens.total).toBe(110 * model.requests.length);
  expect(json.tokens.total).toBeLessThan(4000);
});
