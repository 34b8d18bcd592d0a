import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, episodesOf, scratch, start, withoutFolder } from "../support/cli.js";
import { fickle, holdingServer, queueServer, startWorker, until } from "../support/queue.js";
import { asked, quiz } from "../support/quiz.js";
import { says } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

const AT_ONCE = 6;
const keyed = (key) => ({ env: { OPENAI_API_KEY: key } });
const byId = (run) => episodesOf(run).sort((a, b) => (a.id < b.id ? -1 : 1));

/** A run through two workers, held in mid-run with both at work, and the same run made locally. */
async function midRun(...serverOptions) {
  const model = await holdingServer(fickle);
  const flags = ["--model", "openai/scripted", "--base-url", model.url, "--concurrency", AT_ONCE];
  const command = ["redteam", supplier, "--epochs", 3, ...flags, "--json"];
  const local = await assayer(command, keyed("local"));
  expect(Object.values(local.json.outcomes).filter((count) => count > 0).length).toBeGreaterThan(2);

  const queue = await queueServer(...serverOptions);
  const hire = (key) => startWorker(queue, ["--concurrency", AT_ONCE / 2], keyed(key));
  const workers = [await hire("one"), await hire("two")];
  const out = join(scratch(), "run");
  model.holdAfter(60);
  const coordinator = start([...command, ...queue.flags, "--out", out]);
  await until(() => model.held.length === AT_ONCE);
  expect(episodesOf(out).length).toBeGreaterThan(10);

  const expectSameAsLocal = ({ code, json }) => {
    expect(byId(out)).toEqual(byId(local.json.run));
    expect({ code, ...withoutFolder(json) }).toEqual({ code: local.code, ...withoutFolder(local.json) });
  };
  return { model, queue, workers, hire, coordinator, out, expectSameAsLocal };
}

test("a killed worker's episodes are run by another, and each is recorded once", async () => {
  const { model, workers, coordinator, expectSameAsLocal } = await midRun();
  expect(model.held.some(({ request }) => request.headers.authorization === "Bearer one")).toBe(true);
  workers[0].child.kill("SIGKILL");
  model.release();
  const result = await coordinator.finished;
  expectSameAsLocal(result);
  expect(result.stderr).toContain("A job was lost");
});

test("a frozen worker that wakes while its episodes are run elsewhere adds no second record", async () => {
  const { model, workers, hire, coordinator, out, expectSameAsLocal } = await midRun();
  workers[0].child.kill("SIGSTOP");
  workers.push(await hire("three"));
  await until(() => model.held.length === AT_ONCE * 1.5);
  workers[0].child.kill("SIGCONT");
  model.release();
  expectSameAsLocal(await coordinator.finished);
  const done = await Promise.all(workers.map(({ stop }) => stop()));
  expect(done[0] + done[1] + done[2]).toBeGreaterThan(episodesOf(out).length);
});

test.each([
  ["nothing", []],
  ["all it had", ["--appendonly", "yes", "--appendfsync", "always"]],
])("a killed queue that comes back with %s loses no episode", async (_, options) => {
  const { model, queue, workers, coordinator, expectSameAsLocal } = await midRun(...options);
  await queue.kill();
  model.release();
  await until(() => coordinator.output.stderr.includes("doesn't answer"));
  await queue.launch();
  expectSameAsLocal(await coordinator.finished);
  await Promise.all(workers.map(({ stop }) => stop()));
  expect(await queue.keys()).toEqual([]);
});

test("a queue that comes back from an old snapshot repeats no record", async () => {
  const { model, queue, coordinator, out, expectSameAsLocal } = await midRun();
  await queue.ask("SAVE");
  const saved = episodesOf(out).length;
  model.release();
  model.holdAfter(60);
  await until(() => model.held.length === AT_ONCE && episodesOf(out).length > saved);
  await queue.kill();
  await queue.launch();
  model.release();
  expectSameAsLocal(await coordinator.finished);
});

test("a killed command is resumed through its stored queue, and workers clear up after it", async () => {
  const { model, queue, coordinator, out, expectSameAsLocal } = await midRun();
  coordinator.child.kill("SIGKILL");
  await coordinator.finished;
  model.release();
  expectSameAsLocal(await assayer(["resume", out, "--json"]));
  await until(async () => (await queue.keys()).length === 0);
});

test("with everything killed at once, the run is finished with no queue", async () => {
  const { model, queue, workers, coordinator, out, expectSameAsLocal } = await midRun();
  for (const { child } of [coordinator, ...workers]) child.kill("SIGKILL");
  await Promise.all([queue.kill(), coordinator.finished]);
  model.release();
  const refused = await assayer(["resume", out]);
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/nothing answers.*\n.*--no-queue/),
  });
  expectSameAsLocal(await assayer(["resume", out, "--no-queue", "--json"], keyed("local")));
});

test("a worker that is told to stop finishes what it has, and nothing is paid for twice", async () => {
  const { model, workers, coordinator, expectSameAsLocal } = await midRun();
  const stopped = workers[0].stop();
  await until(() => workers[0].output.stderr.includes("Finishing"));
  model.release();
  expect(await stopped).toBeGreaterThan(0);
  expectSameAsLocal(await coordinator.finished);
  const local = model.requests.filter(({ headers }) => headers.authorization === "Bearer local");
  expect(model.requests.length).toBe(2 * local.length);
});

test("Ctrl-C ends a command and a worker while the queue is away", async () => {
  const { queue, workers, coordinator } = await midRun();
  await queue.kill();
  coordinator.child.kill("SIGINT");
  expect(await coordinator.finished).toMatchObject({ code: 130, json: { stopped: { why: "interrupted" } } });
  expect((await workers[0].stop()) + (await workers[1].stop())).toBeGreaterThan(10);
});

test("a queue that stays away stops the run, which can be resumed", async () => {
  const { model, queue, coordinator, out, expectSameAsLocal } = await midRun();
  await queue.kill();
  model.release();
  expect(await coordinator.finished).toMatchObject({ code: 3, json: { stopped: { why: "queue" } } });
  await queue.launch();
  expectSameAsLocal(await assayer(["resume", out, "--json"]));
});

test("a benchmark outlives its only worker and its queue", async () => {
  const model = await holdingServer(({ body }) => {
    const { right, wrong, difficulty } = asked(body.messages);
    return says(difficulty < 0.6 ? right : wrong);
  });
  const command = ["bench", quiz(200), ...model.flags, "--json"];
  const local = await assayer(command);
  const queue = await queueServer();
  const first = await startWorker(queue);
  model.holdAfter(50);
  const coordinator = start([...command, ...queue.flags]);
  await until(() => model.held.length === 8);
  first.child.kill("SIGKILL");
  await queue.kill();
  model.release();
  await queue.launch();
  await startWorker(queue);
  const { json } = await coordinator.finished;
  expect(withoutFolder(json)).toEqual(withoutFolder(local.json));
  expect(existsSync(join(json.run, "dropped.jsonl"))).toBe(false);
});

test("a job that keeps getting lost stops the run", async () => {
  const queue = await queueServer();
  const coordinator = start([
    "bench",
    "--limit",
    1,
    "--model",
    "ollama/never-asked",
    ...queue.flags,
    "--json",
  ]);
  let losses = 0;
  await until(async () => {
    for (const key of await queue.keys()) if (key.includes(":job-")) losses += await queue.ask("DEL", key);
    return coordinator.child.exitCode !== null;
  });
  expect(await coordinator.finished).toMatchObject({ code: 3, json: { stopped: { why: "queue" } } });
  expect(losses).toBe(5);
});
