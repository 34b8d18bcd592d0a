#!/usr/bin/env node
import { CommanderError } from "commander";
import { codeOf, InputError } from "../input/errors.js";
import { inert } from "../report/terminal.js";
import { EXIT } from "./output.js";
import { createProgram } from "./program.js";

// A reader such as `head` may leave early. The run and its exit code don't depend on being read.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") process.exitCode ||= EXIT.inconclusive;
  });
}

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.usage;
  else if (error instanceof InputError) {
    process.stderr.write(`${inert(error.message)}\n`);
    process.exitCode = EXIT.usage;
  } else {
    // Not 1, which a script would take for a verdict.
    process.stderr.write(
      `Assayer has a bug. Please report this:\n${inert(String((error as Error).stack ?? error))}\n`,
    );
    process.exitCode = EXIT.inconclusive;
  }
}
