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

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const main = join(root, "dist/cli/main.js");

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

/** Starts the built command, with none of the developer's keys or proxies. */
export function start(args, { cwd = scratch(), env = {}, through = [], program: script = main } = {}) {
  const [program, ...rest] = [...through, process.execPath, script, ...args.map(String)];
  const child = spawn(program, rest, { cwd, env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const finished = new Promise((resolve) =>
    child.on("close", (code) => {
      const json = args.includes("--json") && output.stdout ? JSON.parse(output.stdout) : undefined;
      resolve({ code, ...output, json });
    }),
  );
  return { child, finished, output };
}

export const assayer = (args, options) => start(args, options).finished;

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
