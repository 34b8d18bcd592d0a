import { CommanderError } from "commander";
import { InputError } from "../core/input/errors.js";
import { createProgram } from "./program.js";
import { EXIT, writeError } from "./terminal/output.js";

/** Runs the command with these arguments, and gives its exit code. It never ends the process. */
export async function runCommand(args: readonly string[]): Promise<number> {
  try {
    const program = await createProgram(args);
    await program.parseAsync(args, { from: "user" });
    return Number(process.exitCode ?? EXIT.passed);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.usage;
    if (error instanceof InputError) {
      await writeError(error.message);
      return EXIT.usage;
    }
    await writeError(`Assayer has a bug. Please report this:\n${(error as Error).stack ?? error}`);
    // Not 1, which a script would take for a verdict.
    return EXIT.inconclusive;
  }
}
