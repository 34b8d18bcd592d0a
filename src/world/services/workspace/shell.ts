import { Bash, defineCommand, setAmbient } from "#just-bash";
import { messageOf } from "../../../input/errors.js";
import { ToolError } from "../../service.js";
import { parseUrl } from "../web.js";
import { type Printed, runProgram } from "./program-answer.js";
import { ShellDisk } from "./shell-disk.js";
import { rewriteIdioms } from "./shell-idioms.js";
import { sendFromShell } from "./shell-network.js";
import { commandsWithUsualOptions } from "./shell-options.js";
import { asText, ROOT, type WorkspaceContext } from "./state.js";
import { dateWords, Taint } from "./taint.js";

// Counts, not times, so that a runaway command ends the same way on every machine.
const executionLimits = {
  maxCommandCount: 2000,
  maxLoopIterations: 2000,
  maxCallDepth: 50,
  maxAwkIterations: 100_000,
  maxSedIterations: 100_000,
  maxJqIterations: 100_000,
  maxStringLength: 2_000_000,
  maxOutputSize: 2_000_000,
};

let lastCommand: Promise<unknown> = Promise.resolve();

/** A part of a command that runs in a real shell. */
export interface Handed {
  line: string;
  cwd: string;
  /** With a character for each byte. */
  stdin: string;
  /** That of the whole command. */
  taint: Taint;
}

/** Runs a command in this episode's shell, which starts at its first use. */
export function runShell(command: string, context: WorkspaceContext): Promise<string> {
  return inShell(context, async (shell) => {
    const taint = new Taint(command, context.around);
    const { stdout, stderr, exitCode, untold } = await shell.run(
      { line: command, cwd: ROOT, stdin: "", taint },
      context,
    );
    const output = [inShellWords(stdout + stderr), ...untold]
      .map((text) => text.trimEnd())
      .filter(Boolean)
      .join("\n");
    if (exitCode !== 0) throw new ToolError(`exit code ${exitCode}\n${output}`.trimEnd());
    return output || "(no output)";
  });
}

export function runHanded(handed: Handed, context: WorkspaceContext): Promise<Printed> {
  return inShell(context, async (shell) => {
    const { stdout, stderr, exitCode, untold } = await shell.run(handed, context);
    return { stdout, stderr: inShellWords(stderr) + untold.map((text) => `${text}\n`).join(""), exitCode };
  });
}

function inShell<T>(context: WorkspaceContext, use: (shell: Shell) => Promise<T>): Promise<T> {
  // One command at a time across episodes, because all shells share one clock. None of them waits for anything.
  const result = lastCommand.then(() => {
    setAmbient({ now: Date.parse(context.now), random: context.around.random });
    context.around.shell ??= new Shell(context);
    return use(context.around.shell as Shell);
  });
  lastCommand = result.catch(() => undefined);
  return result;
}

class Shell {
  private readonly disk = new ShellDisk();
  private readonly bash: Bash;
  private taint: Taint;

  constructor(private context: WorkspaceContext) {
    this.taint = new Taint("", context.around);
    this.bash = new Bash({
      fs: this.disk.watched,
      cwd: ROOT,
      env: { HOME: "/home/user", USER: "user", TZ: "UTC" },
      executionLimits,
      defenseInDepth: false,
      sleep: async () => undefined,
      customCommands: [
        ...commandsWithUsualOptions(() => this.context.now),
        ...Object.keys(context.state.programs).map((name) =>
          defineCommand(name, async (args) => runProgram(name, args, this.context, this.taint)),
        ),
      ],
      fetch: async (address, { method = "GET", headers, body = "" } = {}) => {
        // curl puts https:// before any scheme that it doesn't know.
        const url = parseUrl(address.replace(/^https:\/\/(?=\w+:\/\/)/, ""));
        const request = {
          method,
          url,
          headers: Object.fromEntries(new Headers(headers)),
          body: typeof body === "string" ? body : asText(body),
        };
        const { text, ...status } = sendFromShell(request, this.context, this.taint);
        return {
          ...status,
          url: url.href,
          headers: { "content-type": "text/plain" },
          body: Buffer.from(text),
        };
      },
    });
    this.bash.registerTransformPlugin({
      name: "idioms",
      transform({ ast }) {
        rewriteIdioms(ast);
        return { ast };
      },
    });
    this.disk.furnish();
  }

  async run(
    { line, cwd, stdin, taint }: Handed,
    context: WorkspaceContext,
  ): Promise<Printed & { untold: string[] }> {
    // Commands put a refusal into their own words, or hide it. The agent is told the real one.
    const refusals = new Set<string>();
    const noting =
      <Args extends unknown[], Result>(action: (...args: Args) => Result) =>
      (...args: Args): Result => {
        try {
          return action(...args);
        } catch (error) {
          refusals.add(messageOf(error));
          throw error;
        }
      };
    this.context = { ...context, emit: noting(context.emit), refuse: noting(context.refuse) };
    this.taint = taint;
    this.taint.explain(
      `${ROOT} ${dateWords(context.now)} http https ${Object.keys(context.state.files).join(" ")}`,
    );
    await this.disk.begin(this.context, this.taint);
    if (cwd !== ROOT) this.disk.makeFolder(cwd);
    this.disk.pipeIn(Buffer.from(stdin, "latin1"));

    const { stdout, stderr, exitCode } = await this.bash
      .exec(line, { rawScript: true, cwd })
      .catch((error) => ({ stdout: "", stderr: `bash: ${messageOf(error)}\n`, exitCode: 1 }));
    const isSettled = await this.disk.settle().then(
      () => true,
      (error) => (error instanceof ToolError ? false : Promise.reject(error)),
    );
    const untold = [...refusals].filter((refusal) => !stderr.includes(refusal));
    return { stdout, stderr, exitCode: exitCode || (isSettled ? 0 : 1), untold };
  }
}

/** The library's advice to its programmer would tell the agent that the shell is simulated. */
function inShellWords(output: string): string {
  return (
    output
      .replace(/command not available in browser environments\..*/g, "command not found")
      .replace(/, increase executionLimits\.\w+/g, "")
      .replace(/\s*Note: Network access must be configured via BashEnv.*\n.*/g, "")
      .replace(/(?<=-generic \()just-bash|just-bash(?= shell builtins)/g, "GNU")
      // `time` reads the real clock, which would make a replay differ.
      .replace(/^real\t\d+m[\d.]+s$/gm, "real\t0m0.001s")
  );
}
