// The process in which commands run, one at a time. shell-pool.ts starts it.
import { readSync, writeSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { errorMessage } from "../../../../core/input/errors.js";
import { interpret } from "./shell-interpreter.js";
import {
  encodeMessage,
  type FromShell,
  type HostAnswer,
  MessageReader,
  Refusal,
  type ShellHost,
  type ShellJob,
} from "./shell-messages.js";

const deadline = new Int32Array(new SharedArrayBuffer(8));
new Worker(new URL("shell-watchdog.js", import.meta.url), {
  // Otherwise Node opens standard output as a stream, after which writing to it no longer waits.
  stdout: true,
  stderr: true,
  workerData: { deadline, parent: Number(process.argv[2]) },
}).unref();

const reader = new MessageReader();
const space = Buffer.alloc(2 ** 16);

function receive<Message>(): Message {
  for (;;) {
    const length = readSync(0, space);
    if (length === 0) process.exit();
    const message = reader.add<Message>(Buffer.from(space.subarray(0, length)));
    if (message) return message;
  }
}

function send(message: FromShell): void {
  const bytes = encodeMessage(message);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

for (;;) {
  const job = receive<ShellJob>();
  const started = cpuSeconds();
  Atomics.store(deadline, 0, (started + job.seconds) * 1000);
  let isOver = false;
  const host = new Proxy({} as ShellHost, {
    get:
      (_, ask: keyof ShellHost) =>
      (...args: unknown[]) => {
        // The next command may be another episode's.
        if (isOver) throw new Error("the command has ended");
        send({ ask, args });
        const answer = receive<HostAnswer>();
        if ("refusal" in answer) throw new Refusal(answer.refusal);
        return answer.value;
      },
  });
  const result = await interpret(job, host).catch(errorMessage);
  // Whatever it left running ends in its own time.
  await nextTurn();
  isOver = true;
  Atomics.store(deadline, 0, 0);
  send(
    typeof result === "string"
      ? { failure: result }
      : { result: { ...result, seconds: cpuSeconds() - started } },
  );
}
