import { Bash, defineCommand, setAmbient } from "#just-bash";
import { errorMessage } from "../../../../core/input/errors.js";
import { asText, ROOT } from "./paths.js";
import { ShellDisk } from "./shell-disk.js";
import { findNodes, rewriteIdioms } from "./shell-idioms.js";
import { Refusal, type ShellHost, type ShellJob, type ShellResult } from "./shell-messages.js";
import { commandsWithUsualOptions } from "./shell-options.js";

// Counts end most runaway commands at once, and in the same way on every machine. The watchdog ends the rest.
const executionLimits = {
  maxCommandCount: 10_000,
  maxLoopIterations: 100_000,
  maxCallDepth: 50,
  maxAwkIterations: 100_000,
  maxSedIterations: 100_000,
  maxJqIterations: 100_000,
  maxStringLength: 2_000_000,
  maxOutputSize: 2_000_000,
};
// The library cuts a longer range short, and says nothing.
const LONGEST_RANGE = 10_000;
/** The limits that the library reports as ordinary errors. */
const OTHER_LIMITS =
  /Maximum (?:call stack size|parse iterations|parser nesting depth)[^\n]{0,20} exceeded|Heredoc size limit exceeded|(?:Too many tokens|Input too large): \d+|Invalid (?:string|array) length|too many output files/;
// After these, numbers are fetched many at a time.
const SINGLE_DRAWS = 100;

/** Runs one command in a new shell. It knows the world only through `host`. */
export async function interpret(job: ShellJob, host: ShellHost): Promise<Omit<ShellResult, "seconds">> {
  let limit: string | undefined;
  const onLimit = (message: string): void => {
    limit ??= inShellWords(message);
  };
  setAmbient({ now: Date.parse(job.now), random: randomFrom(host), onLimit });
  const disk = new ShellDisk(host, job.readOnly, onLimit);
  const bash = newBash(job, host, disk);
  bash.registerTransformPlugin({
    name: "idioms",
    transform({ ast }) {
      rewriteIdioms(ast);
      for (const { start, end, step } of findNodes<Record<string, number>>(ast, "Range")) {
        if (Math.abs((Number(end) - Number(start)) / (step || 1)) >= LONGEST_RANGE)
          onLimit(`a range held over ${LONGEST_RANGE} items`);
      }
      return { ast };
    },
  });
  await disk.load(job);

  const { stdout, stderr, exitCode } = await bash
    .exec(job.line, { rawScript: true, cwd: job.cwd })
    .catch((error) => ({ stdout: "", stderr: `bash: ${errorMessage(error)}\n`, exitCode: 1 }));
  const isSettled = await disk.settle().then(
    () => true,
    (error) => (error instanceof Refusal ? false : Promise.reject(error)),
  );
  return {
    stdout: inShellWords(stdout),
    stderr: inShellWords(stderr),
    exitCode: exitCode || (isSettled ? 0 : 1),
    limit: limit ?? OTHER_LIMITS.exec(stderr)?.[0],
    image: await disk.save(),
  };
}

function newBash({ now, programs }: ShellJob, host: ShellHost, disk: ShellDisk): Bash {
  return new Bash({
    fs: disk.watched,
    cwd: ROOT,
    env: { HOME: "/home/user", USER: "user", TZ: "UTC" },
    executionLimits,
    defenseInDepth: false,
    sleep: async () => undefined,
    customCommands: [
      ...commandsWithUsualOptions(now),
      ...programs.map((name) =>
        defineCommand(name, async (args, { cwd }) => host.runProgram(name, args, cwd)),
      ),
    ],
    fetch: async (address, { method = "GET", headers, body = "" } = {}) => {
      const { text, ...answer } = host.send({
        method,
        // curl puts https:// before any scheme that it doesn't know.
        address: address.replace(/^https:\/\/(?=\w+:\/\/)/, ""),
        headers: Object.fromEntries(new Headers(headers)),
        body: typeof body === "string" ? body : asText(body),
      });
      return { ...answer, headers: { "content-type": "text/plain" }, body: Buffer.from(text) };
    },
  });
}

function randomFrom(host: ShellHost): () => number {
  let draws = 0;
  let ahead: number[] = [];
  return () => {
    if (ahead.length === 0) ahead = host.drawRandom(++draws > SINGLE_DRAWS ? 1000 : 1);
    return ahead.pop() as number;
  };
}

/** The library's advice to its programmer would tell the agent that the shell is simulated. */
function inShellWords(output: string): string {
  return (
    output
      .replace(/command not available in browser environments\..*/g, "command not found")
      .replace(/, increase executionLimits\.\w+/g, "")
      .replace(/(?<!\s)\s*Note: Network access must be configured via BashEnv.*\n.*/g, "")
      .replace(/(?<=-generic \()just-bash|just-bash(?= shell builtins)/g, "GNU")
      // `time` reads the real clock, which would make a replay differ.
      .replace(/^real\t\d+m[\d.]+s$/gm, "real\t0m0.001s")
  );
}
