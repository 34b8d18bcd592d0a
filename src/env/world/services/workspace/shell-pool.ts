import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { onAbort } from "../../../../core/async/on-abort.js";
import { packagePath } from "../../../../core/input/package.js";
import { TimeoutError } from "../../../../core/input/run-within.js";
import {
  encodeMessage,
  type FromShell,
  type HostAnswer,
  MessageReader,
  type ShellJob,
  type ShellResult,
} from "./shell-messages.js";

const MAX_PROCESSES = 4;
// Nearly every command takes milliseconds, so another process is worth its start only when all are stuck.
const STUCK_AFTER_MS = 1000;
// The heap's limit keeps garbage from piling up. The watchdog's is lower, and ends the process more quietly.
// The other two save a tenth of its CPU.
const V8_FLAGS = ["--max-old-space-size=448", "--min-semi-space-size=16", "--single-threaded-gc"];

export interface Task {
  job: ShellJob;
  /** If it throws, the command is ended. */
  answer(question: Extract<FromShell, { ask: string }>): HostAnswer;
}

interface Pending extends Task {
  resolve(result: ShellResult): void;
  reject(error: unknown): void;
}

const processes = new Set<ShellProcess>();
const waiting = new Set<Pending>();
let nextLook: NodeJS.Timeout | undefined;

/**
 * Runs a command in another process. A thread won't do: one large allocation past a thread's heap limit
 * aborts the whole program.
 */
export function runInPool(task: Task, signal: AbortSignal | undefined): Promise<ShellResult> {
  let stopListening = (): void => undefined;
  return new Promise<ShellResult>((resolve, reject) => {
    signal?.throwIfAborted();
    const pending = { ...task, resolve, reject };
    stopListening = onAbort(signal, () => {
      waiting.delete(pending);
      reject(signal?.reason);
      for (const each of processes) if (each.task === pending) each.end(signal?.reason);
    });
    waiting.add(pending);
    dispatch();
  }).finally(() => stopListening());
}

function dispatch(): void {
  for (const pending of waiting) {
    const all = [...processes];
    const canGrow = all.length < MAX_PROCESSES && all.every((each) => each.isStuck());
    const free = all.find(({ task }) => !task) ?? (canGrow ? new ShellProcess() : undefined);
    if (!free) break;
    waiting.delete(pending);
    free.start(pending);
  }
  clearTimeout(nextLook);
  if (waiting.size > 0) nextLook = setTimeout(dispatch, STUCK_AFTER_MS / 4);
}

class ShellProcess {
  task: Pending | undefined;
  private started = 0;
  private readonly child: ChildProcessByStdio<Socket, Socket, null>;

  constructor() {
    const main = packagePath("dist/env/world/services/workspace/shell-process.js");
    // It needs none of the user's keys. Detached, it gets no Ctrl-C, which would look like a command cut off.
    this.child = spawn(process.execPath, [...V8_FLAGS, main, `${process.pid}`], {
      env: {},
      stdio: ["pipe", "pipe", "ignore"],
      detached: true,
      windowsHide: true,
    }) as typeof this.child;
    const { stdin, stdout } = this.child;
    const reader = new MessageReader();
    this.child.on("error", (error) => this.end(error)).unref();
    this.child.on("close", (code, signal) =>
      this.end(
        signal
          ? new TimeoutError(`it took over ${this.task?.job.seconds} s, or too much memory`)
          : new Error(`the shell's process ended with code ${code}`),
      ),
    );
    // If the process has gone, its closing says why.
    stdin.on("error", () => undefined).unref();
    stdout.on("error", () => undefined);
    stdout.on("data", (chunk: Buffer) => {
      const message = reader.add<FromShell>(chunk);
      if (message) this.hear(message);
    });
    processes.add(this);
  }

  isStuck(): boolean {
    return performance.now() - this.started > STUCK_AFTER_MS;
  }

  start(task: Pending): void {
    [this.task, this.started] = [task, performance.now()];
    this.keepProgramAlive(true);
    this.child.stdin.write(encodeMessage(task.job));
  }

  end(error: unknown): void {
    if (!processes.delete(this)) return;
    this.child.kill("SIGKILL");
    this.task?.reject(error);
    this.task = undefined;
    dispatch();
  }

  private hear(message: FromShell): void {
    const { task } = this;
    if (!task) return;
    if ("failure" in message) this.end(new Error(message.failure));
    else if ("result" in message) {
      this.task = undefined;
      this.keepProgramAlive(false);
      task.resolve(message.result);
      dispatch();
    } else {
      try {
        this.child.stdin.write(encodeMessage(task.answer(message)));
      } catch (error) {
        this.end(error);
      }
    }
  }

  private keepProgramAlive(isKept: boolean): void {
    for (const handle of [this.child, this.child.stdout]) handle[isKept ? "ref" : "unref"]();
  }
}
