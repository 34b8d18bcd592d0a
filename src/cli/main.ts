#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError } from "../core/input/errors.js";
import { EXIT, failOnLostOutput, writeError } from "./output.js";
import { createProgram } from "./program.js";

failOnLostOutput();

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.usage;
  else if (error instanceof InputError) {
    await writeError(error.message);
    process.exitCode = EXIT.usage;
  } else {
    // Not 1, which a script would take for a verdict.
    await writeError(`Assayer has a bug. Please report this:\n${(error as Error).stack ?? error}`);
    process.exitCode = EXIT.inconclusive;
  }
}
