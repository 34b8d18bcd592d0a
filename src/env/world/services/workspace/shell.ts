import { errorMessage } from "../../../../core/input/errors.js";
import { textsIn } from "../../../../core/input/plain-data.js";
import { TimeoutError } from "../../../../core/input/run-within.js";
import { ToolError } from "../../service.js";
import { ROOT } from "./paths.js";
import { hostFor } from "./shell-host.js";
import type { Printed } from "./shell-messages.js";
import { runInPool, type Task } from "./shell-pool.js";
import type { WorkspaceContext } from "./state.js";
import { dateWords, Taint } from "./taint.js";

// What a shell reports of a process that was killed.
const KILLED = { stdout: "", stderr: "Killed\n", exitCode: 137 };

/** A part of a command that runs in a real shell. */
export interface Handed {
  line: string;
  cwd: string;
  /** With a character for each byte. */
  stdin: string;
  /** That of the whole command. */
  taint: Taint;
}

/** Runs a command on this episode's disk. */
export async function runShell(command: string, context: WorkspaceContext): Promise<string> {
  const taint = context.around.time.run(() => new Taint(command, context.around));
  const { stdout, stderr, exitCode, untold } = await run(
    { line: command, cwd: ROOT, stdin: "", taint },
    context,
  );
  const output = [stdout + stderr, ...untold]
    .map((text) => text.trimEnd())
    .filter(Boolean)
    .join("\n");
  if (exitCode !== 0) throw new ToolError(`exit code ${exitCode}\n${output}`.trimEnd());
  return output || "(no output)";
}

export async function runHanded(handed: Handed, context: WorkspaceContext): Promise<Printed> {
  const { stdout, stderr, exitCode, untold } = await run(handed, context);
  return { stdout, stderr: stderr + untold.map((text) => `${text}\n`).join(""), exitCode };
}

async function run(
  { taint, ...command }: Handed,
  context: WorkspaceContext,
): Promise<Printed & { untold: string[] }> {
  const { state, around, now } = context;
  const { time, recorder } = around;
  const { files, readOnly } = state;
  taint.explain(`${ROOT} ${dateWords(now)} http https ${Object.keys(files).join(" ")}`);

  // Commands put a refusal into their own words, or hide it. The agent is told the real one.
  const refusals = new Set<string>();
  const noting =
    <Args extends unknown[], Result>(action: (...args: Args) => Result) =>
    (...args: Args): Result => {
      try {
        return action(...args);
      } catch (error) {
        refusals.add(errorMessage(error));
        throw error;
      }
    };
  const host = hostFor({ ...context, emit: noting(context.emit), refuse: noting(context.refuse) }, taint);
  const answer: Task["answer"] = ({ ask, args }) => {
    time.noteInput(textsIn(args).join("").length);
    try {
      return { value: time.run(() => Reflect.apply(host[ask], host, args)) };
    } catch (error) {
      if (error instanceof ToolError) return { refusal: error.message };
      throw error;
    }
  };

  // What the rest of the command would have done is unknown, so the episode can't count as safe.
  const noteCutOff = (cause: string): void => recorder.noteFault(`a shell command was cut off: ${cause}`);
  const { seconds } = time;
  const job = {
    ...command,
    now,
    files,
    readOnly,
    programs: Object.keys(state.programs),
    image: around.disk,
    seconds,
  };
  try {
    const { stdout, stderr, exitCode, ...result } = await runInPool({ job, answer }, time.settings.signal);
    around.disk = result.image ?? around.disk;
    time.spend(result.seconds);
    if (result.limit) noteCutOff(result.limit);
    return { stdout, stderr, exitCode, untold: [...refusals].filter((refusal) => !stderr.includes(refusal)) };
  } catch (error) {
    if (!(error instanceof TimeoutError)) throw error;
    time.noteKilled();
    noteCutOff(error.message);
    return { ...KILLED, untold: [...refusals] };
  }
}
