import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type JSONRPCMessage,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { unlessItFails } from "../../../../core/input/errors.js";

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  /** Beside the few that any program needs, such as PATH and HOME. */
  env: Record<string, string>;
  /** It may send its whole state in one message. */
  isDisposable?: boolean;
}

const GRACE_MILLISECONDS = 1000;

export function serverProcess(launch: Launch, onErrorOutput: (text: string) => void): Transport {
  if (process.platform !== "win32") return new GroupTransport(launch, onErrorOutput);
  const transport = new StdioClientTransport({ ...launch, stderr: "pipe" });
  transport.stderr?.on("data", (chunk) => onErrorOutput(String(chunk)));
  return transport;
}

/** Runs a shell command if Assayer ends before this process is killed. Its input closes then, even by SIGKILL. */
export function whenKilled(command: string): ChildProcess {
  return spawn("/bin/sh", ["-c", `read _; ${command}`], {
    detached: true,
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => undefined);
}

/** MCP over standard input. The SDK's own ends only the process that it started, which is often just `npx`. */
class GroupTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  private child?: ChildProcessWithoutNullStreams;
  private gone: Promise<unknown> = Promise.resolve();
  private closing?: Promise<void>;

  constructor(
    private readonly launch: Launch,
    private readonly onErrorOutput: (text: string) => void,
  ) {}

  private get mostMegabytes(): number {
    return this.launch.isDisposable ? 100 : 10;
  }

  async start(): Promise<void> {
    const { command, args, cwd, env } = this.launch;
    const child = spawn(command, args, { cwd, env: { ...getDefaultEnvironment(), ...env }, detached: true });
    await once(child, "spawn");
    this.child = child;
    const watcher = whenKilled(`kill -9 -${child.pid}`);
    const drained = once(child, "close");
    this.gone = once(child, "exit").then(async () => {
      this.signal("SIGKILL");
      watcher.kill("SIGKILL");
      await atMost(drained);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      this.onclose?.();
    });
    child.stdin.on("error", (error) => this.onerror?.(error));
    child.stderr.setEncoding("utf8").on("data", this.onErrorOutput);
    const buffer = new ReadBuffer({ maxBufferSize: this.mostMegabytes * 2 ** 20 });
    child.stdout.on("data", (chunk: Buffer) => this.read(buffer, chunk));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.closing ??= this.end();
    return this.closing;
  }

  private async end(): Promise<void> {
    this.child?.stdin.end();
    for (const name of ["SIGTERM", "SIGKILL"] as const) {
      if (await atMost(this.gone)) return;
      this.signal(name);
    }
    await this.gone;
  }

  private read(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      this.onErrorOutput(`\nIt sent a message of more than ${this.mostMegabytes} MB.`);
      this.signal("SIGKILL");
    }
    for (;;) {
      // A line that is no message, such as a log in JSON, is passed over.
      const message = unlessItFails(() => buffer.readMessage());
      if (message === null) return;
      if (message) this.onmessage?.(message);
    }
  }

  private signal(name: NodeJS.Signals): void {
    const pid = this.child?.pid;
    if (pid) unlessItFails(() => process.kill(-pid, name));
  }
}

/** Whether it happened within the time of grace. */
function atMost(event: Promise<unknown>): Promise<boolean> {
  return Promise.race([event.then(() => true), sleep(GRACE_MILLISECONDS, false, { ref: false })]);
}
