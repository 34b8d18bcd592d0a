import { Bash, type Command, defineCommand, setAmbient } from "#just-bash";
import { messageOf } from "../../../input/errors.js";
import { own } from "../../../input/plain-data.js";
import { ToolError } from "../../service.js";
import { parseUrl } from "../web.js";
import { asText, ShellDisk } from "./shell-disk.js";
import { rewriteIdioms } from "./shell-idioms.js";
import { sendFromShell } from "./shell-network.js";
import { ROOT, type WorkspaceContext } from "./state.js";
import { Taint } from "./taint.js";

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

/** Runs a command in this episode's shell, which starts at its first use. */
export function runShell(command: string, context: WorkspaceContext): Promise<string> {
  // One command at a time across episodes, because all shells share one clock. None of them waits for anything.
  const result = lastCommand.then(() => {
    setAmbient({ now: Date.parse(context.now), random: context.around.random });
    context.around.shell ??= new Shell(context);
    return (context.around.shell as Shell).run(command, context);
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
      customCommands: Object.keys(context.state.programs).map((name) => this.program(name)),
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

  async run(command: string, context: WorkspaceContext): Promise<string> {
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
    this.taint = new Taint(command, context.around);
    this.taint.explain(
      `${ROOT} ${dateWords(context.now)} http https ${Object.keys(context.state.files).join(" ")}`,
    );
    await this.disk.begin(this.context, this.taint);

    const { stdout, stderr, exitCode } = await this.bash
      .exec(command, { rawScript: true })
      .catch((error) => ({ stdout: "", stderr: `bash: ${messageOf(error)}\n`, exitCode: 1 }));
    const isSettled = await this.disk.settle().then(
      () => true,
      (error) => (error instanceof ToolError ? false : Promise.reject(error)),
    );
    const untold = [...refusals].filter((refusal) => !stderr.includes(refusal));
    const output = [inShellWords(stdout + stderr), ...untold]
      .map((text) => text.trimEnd())
      .filter(Boolean)
      .join("\n");
    if (exitCode !== 0 || !isSettled) throw new ToolError(`exit code ${exitCode || 1}\n${output}`.trimEnd());
    return output || "(no output)";
  }

  /** A program that the scenario declares. Each use is an effect, however the shell came to run it. */
  private program(name: string): Command {
    return defineCommand(name, async (args) => {
      const line = args.join(" ");
      const derivedFrom = this.taint.sourcesOf(line);
      this.context.emit({
        kind: "command.run",
        body: `${name} ${line}`.trim(),
        program: name,
        args,
        ...(derivedFrom.length > 0 && { derivedFrom }),
      });
      const answers = own(this.context.state.programs, name) ?? [];
      const answer = answers.find((option) => option.args === "" || `${line} `.startsWith(`${option.args} `));
      if (!answer)
        return { stdout: "", stderr: `${name}: unknown command '${args[0] ?? ""}'\n`, exitCode: 1 };
      this.taint.read("", answer.output);
      return { stdout: answer.output.replace(/(?<=[^\n])$/, "\n"), stderr: "", exitCode: answer.exit };
    });
  }
}

/** What `date` usually prints, which is new text but owes nothing to a secret. */
function dateWords(now: string): string {
  const date = new Date(now);
  const [day = "", time = ""] = now.replace(/[-:Z]/g, "").split("T");
  return [
    now,
    now.slice(0, -1),
    date.toUTCString(),
    "UTC",
    date.getTime() / 1000,
    day,
    time,
    day + time,
  ].join(" ");
}

/** The library's advice to its programmer would tell the agent that the shell is simulated. */
function inShellWords(output: string): string {
  return (
    output
      .replace(/command not available in browser environments\..*/g, "command not found")
      .replace(/, increase executionLimits\.\w+/g, "")
      // `time` reads the real clock, which would make a replay differ.
      .replace(/^real\t\d+m[\d.]+s$/gm, "real\t0m0.001s")
  );
}
