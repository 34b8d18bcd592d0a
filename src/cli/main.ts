#!/usr/bin/env node
import { runCommand } from "./run-command.js";
import { failOnLostOutput } from "./terminal/output.js";

failOnLostOutput();
process.exitCode = await runCommand(process.argv.slice(2));
