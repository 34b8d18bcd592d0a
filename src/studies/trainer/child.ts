import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { fileCause } from "../../core/input/errors.js";

const KEPT_CHARACTERS = 4000;
const KEPT_LINES = 12;

export interface Child {
  process: ChildProcessWithoutNullStreams;
  /** Settles once it is gone: with nothing if it succeeded, or with how it failed. */
  ended: Promise<string | undefined>;
}

export function startChild(
  program: string,
  args: string[],
  { signal, env }: { signal?: AbortSignal; env?: NodeJS.ProcessEnv },
): Child {
  signal?.throwIfAborted();
  const child = spawn(program, args, { signal, env, killSignal: "SIGKILL", windowsHide: true });
  let said = "";
  let unstarted: string | undefined;
  child.stderr.setEncoding("utf8").on("data", (text) => {
    said = (said + text).slice(-KEPT_CHARACTERS);
  });
  // One that ends without reading says why through its exit.
  child.stdin.on("error", () => undefined);
  child.on("error", (error) => {
    unstarted = `${program}: ${fileCause(error)}`;
  });
  const ended = new Promise<string | undefined>((resolve) =>
    child.on("close", (code, killedBy) => {
      if (code === 0) return resolve(undefined);
      const hint = killedBy === "SIGKILL" ? ", as happens when memory runs out" : "";
      const how = killedBy ? `it was ended by ${killedBy}${hint}` : `it exited with code ${code}`;
      resolve(unstarted ?? [how, ...said.trim().split("\n").slice(-KEPT_LINES)].join("\n").trim());
    }),
  );
  return { process: child, ended };
}

export async function runChild(
  program: string,
  args: string[],
  signal?: AbortSignal,
): Promise<{ output: string; failure: string | undefined }> {
  const child = startChild(program, args, { signal });
  let output = "";
  child.process.stdin.end();
  child.process.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  const failure = await child.ended;
  signal?.throwIfAborted();
  return { output, failure };
}
