// Runs the command in the test's own process, which saves starting Node and loading the product each time.
import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { withheld } from "../../dist/core/secrets/withhold.js";

let isRunning = false;

/**
 * A process has one folder, one environment and one clock, so it can stand in for only one command. Nor can it lend its
 * standard input, or take the variables that Node reads as it starts.
 */
export function canRunInProcess([command], env = {}) {
  if (isRunning || vi.isFakeTimers() || process.env.ASSAYER_REAL_PROCESSES) return false;
  return (
    !["serve", "bridge"].includes(command) &&
    !Object.keys(env).some((name) => /^(NODE_|LC_|LANG$|TZ$)/.test(name))
  );
}

/** In place, since child processes and `os.homedir()` don't see another object. */
function replaceEnvironment(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

function replaceWithheld(entries) {
  withheld.clear();
  for (const [variable, secret] of entries) withheld.set(variable, secret);
}

/** Makes this process look like a new one, and gives the function that undoes that. */
function enter(cwd, env, output) {
  const before = { cwd: process.cwd(), env: { ...process.env }, withheld: [...withheld] };
  process.chdir(cwd);
  replaceEnvironment(env);
  replaceWithheld([]);
  const writers = ["stdout", "stderr"].map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text, ...rest) => {
      output[name] += text;
      rest.find((argument) => typeof argument === "function")?.();
      return true;
    }),
  );
  isRunning = true;
  let hasLeft = false;
  return () => {
    if (hasLeft) return;
    [hasLeft, isRunning] = [true, false];
    for (const writer of writers) writer.mockRestore();
    process.exitCode = undefined;
    replaceWithheld(before.withheld);
    replaceEnvironment(before.env);
    process.chdir(before.cwd);
  };
}

export async function runInProcess(args, { cwd, env }) {
  const output = { stdout: "", stderr: "" };
  const leave = enter(cwd, env, output);
  // For a command that hangs.
  onTestFinished(leave);
  try {
    const { runCommand } = await import("../../dist/cli/run-command.js");
    await import("../../dist/render/say.js");
    const code = await runCommand(args);
    // By the time that a process has ended, its last message is out, and the test's server has read its last request.
    for (let turn = 0; turn < 10; turn++) await nextTurn();
    return { code, ...output };
  } finally {
    leave();
  }
}
