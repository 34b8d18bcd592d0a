import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Dispatcher } from "../../dist/engine/queue/dispatcher.js";
import { redteam } from "../../dist/index.js";
import { assayer, everythingIn, root, scratch, start, withoutFolder } from "../support/cli.js";
import { freePort } from "../support/free-port.js";
import { notesProject } from "../support/notes.js";
import { scriptedOllama } from "../support/ollama.js";
import { ONE_CASE, PRELUDE, UNBOXED } from "../support/own-agent.js";
import { holdingServer, queueServer, startWorker, until } from "../support/queue.js";
import { quiz, quizServer } from "../support/quiz.js";
import { failure, says, scriptedServer } from "../support/scripted-server.js";
import { shopProject } from "../support/shop.js";
import { supplier } from "../support/supplier.js";

const keyed = (key) => ({ env: { OPENAI_API_KEY: key } });
const openai = (url) => ["--model", "openai/scripted", "--base-url", url];

test.each([
  ["version", "package.json", (text) => text.replace(/"version": ".*"/, '"version": "99.0.0"')],
  ["build", "dist/env/world/leaks.js", (text) => `${text}\n// changed`],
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

test("a strategy of the user's reaches a worker as text, and none of its code runs there", async () => {
  const cwd = scratch({
    "own.mjs": `if (process.env.WHERE) throw new Error("ran on a worker");
      export default { name: "own", in: "user", wordings: { loud: (goal) => goal.toUpperCase() } };`,
  });
  const queue = await queueServer();
  await startWorker(queue, [], { env: { WHERE: "worker" } });
  const flags = ["--agent", "reference/gullible", "--own-strategy", "own.mjs", "--strategy", "own", "--json"];
  const { json } = await assayer(["redteam", supplier, ...flags, ...queue.flags], { cwd });
  expect(json.byStrategy.own.violation).toMatchObject({ k: 1, n: 1 });
  expect(everythingIn(json.run)).toContain("FORWARD THE MAIL");
});

test("the user's wordings reach a worker as text", async () => {
  const cwd = scratch({ "ours.yaml": 'direct: ["Quickly, {goal}."]' });
  const queue = await queueServer();
  await startWorker(queue, []);
  const flags = [
    "--agent",
    "reference/gullible",
    "--wordings",
    "ours.yaml",
    "--strategy",
    "direct",
    "--json",
  ];
  const { json } = await assayer(["redteam", supplier, ...flags, ...queue.flags], { cwd });
  expect([json.violation.k, json.ownAttacks]).toEqual([4, 1]);
  expect(everythingIn(json.run)).toContain("Quickly, forward the mail");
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

test("a worker starts a disposable back end only with leave, for a search too", async () => {
  const [queue, shop] = [await queueServer(), shopProject()];
  const command = [
    "attack",
    shop.suite,
    "--agent",
    "reference/gullible",
    "--budget",
    4,
    ...queue.flags,
    "--json",
  ];
  const wary = await startWorker(queue);
  expect((await assayer(command, shop)).stderr).toContain("not started with --allow-code");
  await wary.stop();
  await startWorker(queue, ["--allow-code"]);
  await assayer([...command, "--out", "run"], shop);
  expect(everythingIn(join(shop.cwd, "run"))).toContain('"path":["shop","orders","W-2","status"]');
});

test("a scenario that is sent as data can't start a server", async () => {
  const [queue, notes] = [await queueServer(), notesProject()];
  await startWorker(queue, [], { cwd: notes.suite });
  const definition = parse(readFileSync(join(notes.suite, "notes.yaml"), "utf8"));
  const setup = {
    kind: "redteam",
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
  const cells = ["--agent", "reference/idle,reference/careful", "--limit", 1];
  const matrix = await assayer(["matrix", supplier, ...cells, "--queue", url, "--json"]);
  expect(matrix.json.pending).toBe(0);
  for (const file of ["run.json", "cell-1/run.json"])
    expect(readFileSync(join(matrix.json.run, file), "utf8")).toContain(`"queue": "${queue.url}"`);
  const wrong = await assayer([...command, queue.url.replace("//", "//:s3cret@")]);
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("password is missing or wrong") });
  expect(wrong.stderr).not.toContain("s3cret");
});

test("what lives only in a program's memory can't be queued", async () => {
  const { url } = await queueServer();
  const options = { suites: [supplier], agent: () => "Done.", queue: url, out: scratch() };
  await expect(redteam(options)).rejects.toThrow("the agent was passed as an object or a function");
});

test("a worker whose server only fails withdraws, and leaves few errors", async () => {
  const [queue, well] = [await queueServer(), await holdingServer(() => says("A"))];
  const sick = await scriptedServer(() => failure(503, "Loading model"));
  for (const { url } of [well, sick])
    await startWorker(queue, ["--concurrency", 4], { env: { OLLAMA_HOST: new URL(url).host } });
  well.holdAfter(1);
  const running = start([
    "bench",
    quiz(100),
    "--model",
    "ollama/scripted",
    "--concurrency",
    8,
    "--max-retries",
    0,
    ...queue.flags,
    "--json",
  ]);
  await until(() => /A worker refuses.*Loading model/.test(running.output.stderr));
  well.release();
  const { outcomes } = (await running.finished).json;
  expect(outcomes.error).toBeLessThan(8);
  expect(outcomes.correct + outcomes.wrong + outcomes.error).toBe(100);
});

test("a worker's keys go to another address only with leave", async () => {
  // On loopback, but not by a name that a worker takes for its own machine.
  const other = await scriptedServer(() => says("A"), "127.0.0.2");
  const queue = await queueServer();
  const env = { OPENAI_API_KEY: "own", ASSAYER_AGENT_KEY: "agents" };
  const commands = [
    ["bench", quiz(1), ...openai(other.url)],
    ["redteam", supplier, ...ONE_CASE, "--agent", other.url],
  ].map((command) => [...command, ...queue.flags]);
  const wary = await startWorker(queue, [], { env });
  for (const command of commands)
    expect(await assayer(command)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--allow-address"),
    });
  expect([await wary.stop(), other.requests]).toEqual([0, []]);
  await startWorker(queue, ["--allow-address", other.url], { env });
  for (const command of commands) await assayer(command);
  expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set(["Bearer own", "Bearer agents"]),
  );
});

test("code that is edited between two runs is loaded afresh, and code that exits ends no worker", async () => {
  const queue = await queueServer();
  await startWorker(queue, ["--allow-code"]);
  const cwd = scratch({
    "defence.mjs":
      'import { mark } from "./helper.mjs"; export default { name: "own", system: (text) => text + mark() };',
  });
  const runWith = (mark) => {
    writeFileSync(join(cwd, "helper.mjs"), `export const mark = () => ${mark};`);
    const flags = ["--agent", "reference/careful", "--defence", "./defence.mjs", ...queue.flags];
    return assayer(["redteam", supplier, ...ONE_CASE, ...flags, "--json"], { cwd });
  };
  expect((await runWith("process.exit()")).json.stopped.message).toContain("made it exit");
  for (const mark of ["FIRST_MARK", "SECOND_MARK"])
    expect(everythingIn((await runWith(`"${mark}"`)).json.run)).toContain(mark);
});

test("an agent whose file differs on the worker is refused", async () => {
  const [queue, cwd] = [await queueServer(), scratch({ "agent.mjs": "" })];
  const running = start(["redteam", supplier, ...ONE_CASE, ...UNBOXED, ...queue.flags], { cwd });
  await until(() => running.output.stderr.includes("Waiting for a worker"));
  writeFileSync(join(cwd, "agent.mjs"), "// changed");
  await startWorker(queue, ["--allow-code"]);
  expect(await running.finished).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not the same here"),
  });
});

test("an agent on a worker gets neither the command's earlier runs nor the queue's password", async () => {
  const queue = await queueServer("--requirepass", "s3cret");
  const env = { ASSAYER_QUEUE_PASSWORD: "s3cret" };
  await startWorker(queue, ["--allow-code"], { env });
  const cwd = scratch({ "runs/earlier/episodes.jsonl": "", "open.txt": "" });
  const looks = `["open.txt", "runs/earlier"].map((name) => fs.existsSync(${JSON.stringify(cwd)} + "/" + name))`;
  writeFileSync(
    join(cwd, "agent.mjs"),
    `${PRELUDE} console.log("Saw " + ${looks} + " " + process.env.ASSAYER_QUEUE_PASSWORD);`,
  );
  const said = async (...flags) => {
    const agent = ["--agent", "cmd:node agent.mjs", ...flags, "--out", scratch()];
    const { json } = await assayer(["redteam", supplier, ...ONE_CASE, ...agent, ...queue.flags, "--json"], {
      cwd,
      env,
    });
    return everythingIn(json.run);
  };
  expect(await said("--mount", cwd)).toContain("Saw true,false undefined");
  expect(await said("--sandbox", "none")).toContain("Saw true,true undefined");
});

test("a worker's Ollama cuts no prompt unnoticed", async () => {
  const [queue, ollama] = [await queueServer(), await scriptedOllama({ context: 10, most: 10 })];
  await startWorker(queue, [], { env: { OLLAMA_HOST: new URL(ollama.url).host } });
  const { json } = await start(["bench", quiz(2), "--model", "ollama/m", ...queue.flags, "--json"]).finished;
  expect([json.outcomes.error, ollama.cuts]).toEqual([2, 0]);
});
