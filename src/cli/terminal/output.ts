import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { errorCode, fileCause } from "../../core/input/errors.js";

export const EXIT = { passed: 0, failed: 1, usage: 2, inconclusive: 3, interrupted: 130 } as const;

/** Everything for standard output goes through here. */
export function writeOutput(text: string): void {
  const { fd } = process.stdout;
  if (process.stdout instanceof Socket) return void process.stdout.write(text);
  // Node's stream for a file drops, with no error, whatever one write leaves unwritten.
  try {
    writeFileSync(fd, text);
  } catch (error) {
    (process.stdout as NodeJS.WriteStream).emit("error", error);
  }
}

/** What masks secrets is loaded only now, so that --help is quick. */
export async function writeError(message: string): Promise<void> {
  (await import("../../render/say.js")).say(message);
}

/** A command whose output was cut short never exits 0. Nor does it exit 2, since what it did has been done. */
export function failOnLostOutput(): void {
  let isLost = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      // A reader such as `head` may leave early. The run and its exit code don't depend on being read.
      if (errorCode(error) === "EPIPE") return;
      isLost = true;
      if (stream === process.stdout)
        process.stderr.write(
          `Standard output was cut short: ${fileCause(error)}. Whatever the command stored, in a run or a ledger, is kept.\n`,
        );
    });
  }
  process.on("exit", () => {
    if (isLost) process.exitCode ||= EXIT.inconclusive;
  });
}

/** A user's code may end the process with 0, or crash it with 1. A script would take either for a verdict. */
export async function failOnEarlyExit(command: () => Promise<number>): Promise<number> {
  const fail = (): void => {
    process.stderr.write("The command was ended before it had finished, so there is no result.\n");
    process.exitCode = EXIT.inconclusive;
  };
  process.once("exit", fail);
  return command().finally(() => process.off("exit", fail));
}
