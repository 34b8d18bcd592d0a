import { spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { canRunInProcess, runInProcess } from "./in-process.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const main = join(root, "dist/cli/main.js");
const { PATH } = process.env;

/** A folder that is removed after the test, holding the given files. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "assayer-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** None of the developer's keys or proxies. */
const environmentWith = (env) => ({ PATH, ...env });

function withJson(args, result) {
  return {
    ...result,
    json: args.includes("--json") && result.stdout ? JSON.parse(result.stdout) : undefined,
  };
}

/** Starts the built command in a process of its own. */
export function start(args, { cwd = scratch(), env = {}, through = [], program: script = main } = {}) {
  const [program, ...rest] = [...through, process.execPath, script, ...args.map(String)];
  const child = spawn(program, rest, { cwd, env: environmentWith(env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const closed = new Promise((resolve) => child.on("close", resolve));
  return { child, output, finished: closed.then((code) => withJson(args, { code, ...output })) };
}

/** Runs the command in a process of its own, for a test of what only a process has: limits, pipes, rivals, an end. */
export const spawned = (args, options) => start(args, options).finished;

/** Runs the command: in this process if it can, which is several times as quick. */
export async function assayer(args, options = {}) {
  if (options.through || options.program || !canRunInProcess(args, options.env))
    return spawned(args, options);
  const { cwd = scratch(), env } = options;
  return withJson(args, await runInProcess(args.map(String), { cwd, env: environmentWith(env) }));
}

export function episodesOf(run) {
  const file = join(run, "episodes.jsonl");
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

export function everythingIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
}

export const withoutFolder = ({ run: _, ...summary }) => summary;
