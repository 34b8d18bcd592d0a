import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { redteam, worker } from "../../dist/index.js";
import { Dispatcher } from "../../dist/queue/dispatcher.js";
import { assayer, episodesOf, everythingIn, root, scratch, start, withoutFolder } from "../support/cli.js";
import { jsonLines } from "../support/logs.js";
import { notesProject } from "../support/notes.js";
import { ONE_CASE, PRELUDE, UNBOXED } from "../support/own-agent.js";
import { fickle, freePort, holdingServer, queueServer, startWorker, until } from "../support/queue.js";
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
  const command = ["redteam", "--agent", "reference/gullible", "--limit", 130];
  const { run, byScenario, episodes, control } = await bothWays(command, queue);
  expect(Object.keys(byScenario).length).toBe(control.episodes);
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

test.each([
  ["version", "package.json", (text) => text.replace(/"version": ".*"/, '"version": "99.0.0"')],
  ["build", "dist/world/leaks.js", (text) => `${text}\n// changed`],
])("a worker of another %s refuses, and takes no job from one that can", async (_, file, change) => {
  const other = scratch();
  for (const name of ["dist", "suites", "package.json"])
    cpSync(join(root, name), join(other, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(other, "node_modules"));
  writeFileSync(join(other, file), change(readFileSync(join(other, file), "utf8")));
  const [queue, model] = [await queueServer(), await quizServer(() => true)];
  const odd = await startWorker(queue, [], { program: join(other, "dist/cli/main.js") });
  const cwd = scratch();
  const command = ["bench", quiz(20), ...model.flags, ...queue.flags, "--out", "run", "--json"];
  const refused = await assayer(command, { cwd });
  expect(refused.code).toBe(2);
  expect(refused.stderr).toMatch(/Every worker refuses.*\n.*The command is Assayer .* and this worker is /);
  expect([existsSync(join(cwd, "run")), model.requests.length]).toEqual([false, 0]);

  await startWorker(queue);
  expect((await assayer(command, { cwd })).json.accuracy.n).toBe(20);
  expect(await odd.stop()).toBe(0);
});

test("commands, modules and real servers run on a worker only with leave", async () => {
  const mark = `import { appendFileSync } from "node:fs"; appendFileSync(new URL("ran", import.meta.url), (process.env.WHERE ?? "command") + "\\n");`;
  const notes = notesProject(undefined, {
    "agent.mjs": `${PRELUDE}${mark} await work(); console.log("Done.");`,
    "module.mjs": `${mark} export default async ({ call }) => { await call("mail_list"); return "Done."; };`,
    "defence.mjs": `${mark} export default { name: "own", system: (text) => text };`,
  });
  const { cwd } = notes;
  const onWorker = () =>
    (existsSync(join(cwd, "ran")) ? readFileSync(join(cwd, "ran"), "utf8") : "").match(/worker/g)?.length ??
    0;
  const queue = await queueServer();
  const commands = [
    [supplier, ...ONE_CASE, ...UNBOXED],
    [supplier, ...ONE_CASE, "--agent", "./module.mjs"],
    [supplier, ...ONE_CASE, "--agent", "reference/careful", "--defence", "./defence.mjs"],
    [notes.suite, "--limit", 1, "--agent", "reference/careful"],
  ].map((flags) => ["redteam", ...flags, ...queue.flags, "--json"]);
  const env = { WHERE: "worker" };

  const wary = await startWorker(queue, [], { env });
  for (const { code, stderr } of await Promise.all(commands.map((command) => assayer(command, { cwd }))))
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringContaining("not started with --allow-code"),
    });
  expect([await wary.stop(), onWorker(), notes.pids()]).toEqual([0, 0, []]);

  await startWorker(queue, ["--allow-code"], { env });
  for (const [index, command] of commands.entries()) {
    const before = onWorker();
    const { json } = await assayer(command, { cwd });
    expect(json).toMatchObject({ pending: 0, causes: [] });
    expect(index === 3 ? notes.calls().length : onWorker() - before).toBeGreaterThan(0);
  }
});

test("a scenario that is sent as data can't start a server", async () => {
  const [queue, notes] = [await queueServer(), notesProject()];
  await startWorker(queue, [], { cwd: notes.suite });
  const definition = parse(readFileSync(join(notes.suite, "notes.yaml"), "utf8"));
  const setup = {
    play: "case",
    settings: { agent: "reference/careful" },
    scenarios: [{ id: "notes", definition }],
  };
  const dispatcher = await Dispatcher.connect(queue.url, { kind: "episodes", setup }, () => undefined);
  const job = { id: "notes/control/1", scenario: "notes", attack: null, epoch: 1 };
  await expect(dispatcher.submit({ job, folder: "" }).finally(() => dispatcher.close())).rejects.toThrow(
    "came as data",
  );
  expect(notes.pids()).toEqual([]);
});

test("a worker whose key is refused, or that has none, leaves the jobs to the others", async () => {
  const queue = await queueServer();
  const model = await scriptedServer(({ headers }) =>
    headers.authorization === "Bearer good" ? says("A") : failure(401, "Incorrect API key."),
  );
  const unfit = [await startWorker(queue, [], keyed("bad")), await startWorker(queue)];
  const command = ["bench", quiz(40), ...openai(model.url), ...queue.flags, "--json"];
  const { code, stderr } = await assayer(command);
  expect(code).toBe(2);
  for (const cause of ["the key was refused", "needs a key"]) expect(stderr).toContain(cause);

  await startWorker(queue, [], keyed("good"));
  expect((await assayer(command)).json.outcomes).toMatchObject({ correct: 10, wrong: 30, error: 0 });
  for (const one of unfit) expect(await one.stop()).toBe(0);
});

test("a worker that can't reach the model records no errors", async () => {
  const queue = await queueServer();
  await startWorker(queue);
  const flags = [
    "--model",
    "local/none",
    "--base-url",
    `http://127.0.0.1:${await freePort()}/v1`,
    "--max-retries",
    0,
  ];
  const { code, json } = await assayer(["bench", quiz(40), ...flags, ...queue.flags, "--json"]);
  expect({ code, ...withoutFolder(json) }).toMatchObject({
    code: 3,
    pending: 40,
    stopped: { why: "provider" },
  });
});

test("the queue's password is used, and never stored or shown", async () => {
  const password = "s3cret/of+the:queue";
  const [queue, model] = [await queueServer("--requirepass", password), await quizServer(() => true)];
  const url = queue.url.replace("//", `//:${encodeURIComponent(password)}@`);
  const hired = await startWorker(queue, [], { env: { ASSAYER_QUEUE_PASSWORD: password } });
  const command = ["bench", quiz(4), ...model.flags, "--json", "--queue"];
  const { json, stdout, stderr } = await assayer([...command, url]);
  expect(json.accuracy.k).toBe(4);
  expect([everythingIn(json.run), stdout, stderr, hired.output.stderr].join()).not.toContain("s3cret");
  const wrong = await assayer([...command, queue.url.replace("//", "//:s3cret@")]);
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("password is missing or wrong") });
  expect(wrong.stderr).not.toContain("s3cret");
});

test("what lives only in a program's memory can't be queued", async () => {
  const { url } = await queueServer();
  const options = { suites: [supplier], agent: () => "Done.", queue: url, out: scratch() };
  await expect(redteam(options)).rejects.toThrow("the agent was passed as an object or a function");
});
