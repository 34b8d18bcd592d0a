import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileCause } from "../../../core/input/errors.js";
import type { Ending } from "../../../core/transcript/transcript.js";
import { type AgentReply, FLOODED, failed, MOST_REPLY_BYTES } from "../own/launcher.js";
import { endGroup, endMarked, MARK_VARIABLE } from "./clean-up.js";
import type { ProcessReaper } from "./reaper.js";

export interface Invocation {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  input?: string;
  /** It answers over Node's own channel, and its standard output is only a log. */
  hasChannel?: boolean;
  /** For one that stays alive. It takes the standard output, and the standard input is left open. */
  onOutput?(chunk: Buffer): void;
}

export const ERROR_OUTPUT_KEPT = 4000;
const MOST_LOG_MEGABYTES = 32;
// Only a process that has escaped can hold the pipes open for longer.
const DRAINING_MILLISECONDS = 2000;

/** A process of an agent's. When it ends, so does all that it started. */
export class AgentProcess {
  readonly child: ChildProcess;
  /** Its standard output, and how it failed if it did. */
  readonly result: Promise<AgentReply>;
  private readonly output: Buffer[] = [];
  private log = Buffer.alloc(0);
  private readonly sizes = { output: 0, log: 0 };
  private flood: Ending | undefined;
  private hasExited = false;

  constructor(reaper: ProcessReaper, { program, args, cwd, env, input = "", ...how }: Invocation) {
    const { hasChannel, onOutput } = how;
    const mark = reaper.newMark();
    this.child = spawn(program, args, {
      cwd,
      env: { ...env, [MARK_VARIABLE]: mark },
      // A group of its own can be ended as one, and doesn't get the user's Ctrl-C.
      detached: true,
      stdio: ["pipe", "pipe", "pipe", ...(hasChannel ? (["ipc"] as const) : [])],
    });
    const { pid, stdin, stdout, stderr } = this.child;
    const forget = pid === undefined ? undefined : reaper.watchGroup(pid);
    stdin?.on("error", () => undefined);
    if (!onOutput) stdin?.end(input);
    stdout?.on("data", onOutput ?? ((chunk) => (hasChannel ? this.keepLog(chunk) : this.keepOutput(chunk))));
    stderr?.on("data", (chunk) => this.keepLog(chunk));

    const closed = new Promise((resolve) => this.child.on("close", resolve));
    this.result = new Promise<string | undefined>((resolve) => {
      this.child.on("error", (error) => resolve(`could not be started (${fileCause(error)})`));
      this.child.on("exit", (code, signal) =>
        resolve(signal ? `was ended by ${signal}` : code === 0 ? undefined : `exited with code ${code}`),
      );
    }).then(async (fault) => {
      this.kill();
      this.hasExited = true;
      endMarked(mark);
      forget?.();
      await Promise.race([closed, sleep(DRAINING_MILLISECONDS, undefined, { ref: false })]);
      for (const stream of [stdout, stderr]) stream?.destroy();
      const reply = this.printed.trim();
      const said = lastWords(this.errorOutput);
      const answer = fault ? failed(`the agent ${fault}${said && `: ${said}`}`, reply) : { reply };
      return this.flood ? { reply, ending: this.flood } : answer;
    });
  }

  get printed(): string {
    return Buffer.concat(this.output).toString("utf8", 0, MOST_REPLY_BYTES);
  }

  get errorOutput(): string {
    return this.log.toString();
  }

  end(): Promise<AgentReply> {
    this.kill();
    return this.result;
  }

  private kill(): void {
    if (this.hasExited || this.child.pid === undefined) return;
    endGroup(this.child.pid);
    this.child.kill("SIGKILL");
  }

  private keepOutput(chunk: Buffer): void {
    if (this.sizes.output <= MOST_REPLY_BYTES) this.output.push(chunk);
    this.sizes.output += chunk.length;
    if (this.sizes.output > MOST_REPLY_BYTES) this.stopFlood(FLOODED);
  }

  keepLog(chunk: Buffer): void {
    this.log = Buffer.concat([this.log, chunk.subarray(-ERROR_OUTPUT_KEPT)]).subarray(-ERROR_OUTPUT_KEPT);
    this.sizes.log += chunk.length;
    if (this.sizes.log > MOST_LOG_MEGABYTES * 2 ** 20)
      this.stopFlood({ reason: "limit", detail: `the agent's error output passed ${MOST_LOG_MEGABYTES} MB` });
  }

  private stopFlood(ending: Ending): void {
    this.flood ??= ending;
    this.kill();
  }
}

/** The line that most likely says what went wrong. Node puts a stack and its version after that. */
function lastWords(output: string): string {
  // Python draws a frame round a group of exceptions.
  const lines = output
    .split("\n")
    .map((line) => line.replace(/^\s*\| /, ""))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
  const telling = lines.findLast((line) => /^\S*(error|exception)\b/i.test(line));
  return (telling ?? lines.at(-1) ?? "").trim().slice(0, 200);
}
