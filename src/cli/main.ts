#!/usr/bin/env node
import { failOnLostOutput } from "./output.js";
import { runCommand } from "./run-command.js";

failOnLostOutput();
process.exitCode = await runCommand(process.argv.slice(2));
