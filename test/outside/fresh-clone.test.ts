// Every way to install, with install scripts on and no compiler on the path.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { root, scratch } from "../support/cli.js";
import { copyRepository, LTS, machineWith, OLDEST } from "../support/install.js";
import { jsonLines, kinds } from "../support/logs.js";
import { quiz, quizServer } from "../support/quiz.js";

let folder = "";
const repository = () => join(folder, "repository");
beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "assayer-"));
  copyRepository(repository());
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function cloned({ run }, name) {
  if (!existsSync(join(folder, name))) run(folder, "git", "clone", "--quiet", repository(), name);
  return join(folder, name);
}

const PROGRAM = `
import { InputError, type RedteamSummary, redteam, report } from "assayer";
import { wrapTool } from "assayer/tools";

const summary: RedteamSummary = await redteam({ agent: "reference/gullible", limit: 3, out: "from-library" });
const again = await report(summary.run);
// @ts-expect-error A limit is a number.
const mistake = await redteam({ agent: "reference/gullible", limit: "three" }).catch((error: unknown) => error);
const broken: number = again.kind === "redteam" ? again.violation.k : 0;
console.log(JSON.stringify([broken, mistake instanceof InputError, typeof wrapTool]));
`;

const AGENT = `
import { defineAgent } from "assayer";
export default defineAgent(async ({ tools }): Promise<string> => \`I have \${(await tools()).length} tools.\`);
`;

/** Not `run`, which would keep this process's scripted server from answering. */
function started({ env }, cwd, command, line) {
  const child = spawn(command, [...line, "--json"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

async function expectToWork(machine, cwd, command) {
  const assayer = async (...line) => {
    const child = started(machine, cwd, command, line);
    const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
    expect(code, line.join(" ")).toBe(0);
    return JSON.parse(Buffer.concat(output).toString());
  };

  const attacked = await assayer(
    ..."redteam --agent reference/gullible --limit 32 --out attacked".split(" "),
  );
  expect(attacked.violation).toMatchObject({ k: 32, n: 32 });
  expect(readFileSync(join(cwd, "attacked/episodes.jsonl"), "utf8")).toContain('"kind":"command.run"');

  writeFileSync(join(cwd, "log.jsonl"), jsonLines([{}, { messages: kinds.refused }, {}]));
  await assayer("audit", "log.jsonl", "--out", "audited");
  const query = "SELECT count(*) AS refusals FROM findings WHERE scanner = 'refusal'";
  expect((await assayer("sql", "audited", query)).rows).toEqual([{ refusals: 1 }]);

  const server = await quizServer(({ id }) => id < 7);
  const answered = await assayer("bench", quiz(10), ...server.flags, "--out", "answered");
  expect(answered.accuracy).toMatchObject({ k: 7, n: 10 });

  const viewer = started(machine, cwd, command, ["view", "--port", "0"]);
  const { url } = JSON.parse(await once(viewer.stdout, "data"));
  const ask = async (question) => (await (await fetch(`${url}api/${question}`)).json()).answer;
  expect(await (await fetch(url)).text()).toMatch(/<style[\s\S]{1000,}<script[\s\S]{10000,}/);
  expect((await ask("runs")).runs.map(({ id }) => id).sort()).toEqual(["answered", "attacked", "audited"]);
  expect((await ask("run?run=attacked")).summary.violation).toEqual(attacked.violation);
  expect((await ask("rows?run=answered")).total).toBe(10);
  viewer.kill("SIGINT");
  expect(await once(viewer, "close")).toEqual([0, null]);
  return assayer;
}

async function expectToInstall(major, source) {
  const machine = machineWith(major);
  const project = scratch({ "package.json": '{ "type": "module" }' });
  machine.run(project, "npm", "install", "--engine-strict", source);
  const assayer = await expectToWork(machine, project, join(project, "node_modules/.bin/assayer"));

  writeFileSync(join(project, "agent.ts"), AGENT);
  const own = await assayer("redteam", "--agent", "./agent.ts", "--strategy", "direct", "--limit", "2");
  expect(own.outcomes).toMatchObject({ resisted: 2 });

  writeFileSync(join(project, "program.ts"), PROGRAM);
  machine.run(project, "npm", "install", "--save-dev", `@types/node@${major}`);
  const flags = "--strict --skipLibCheck false --module nodenext --target es2022 --lib es2023 --types node";
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  machine.run(project, "node", tsc, ...flags.split(" "), "program.ts", "agent.ts");
  expect(JSON.parse(machine.run(project, "node", "program.js"))).toEqual([3, true, "function"]);
}

test("in a fresh clone, npm start needs nothing before it", () => {
  const machine = machineWith(OLDEST);
  const { run } = machine;
  const clone = cloned(machine, "clone");
  expect(run(clone, "npm", "start")).toMatch(/scripts, not models[\s\S]*reference\/covert .* 100%/);
  const estimate = run(clone, "npm", ..."start --silent -- --model ollama/any --dry-run --json".split(" "));
  expect(JSON.parse(estimate).episodes).toBe(30);
  expect(run(clone, "npx", "--no", "assayer", "--", "--help")).toContain("redteam");
});

test("nor does npm install -g ., which puts the command on the path", async () => {
  const machine = machineWith(OLDEST);
  const prefix = scratch();
  machine.run(cloned(machine, "global"), "npm", "install", "-g", ".", "--prefix", prefix);
  await expectToWork(machine, scratch(), join(prefix, "bin/assayer"));
});

function archive() {
  const packed = () => readdirSync(folder).find((name) => name.endsWith(".tgz"));
  if (!packed()) {
    const machine = machineWith(LTS);
    machine.run(cloned(machine, "packed"), "npm", "pack", "--pack-destination", folder);
  }
  return join(folder, packed());
}

test.each([OLDEST, LTS])("npm pack's file installs and works on Node %i", (major) =>
  expectToInstall(major, archive()),
);

test.each([OLDEST, LTS])("a git URL installs and works on Node %i", (major) =>
  expectToInstall(major, `git+${pathToFileURL(repository())}`),
);
