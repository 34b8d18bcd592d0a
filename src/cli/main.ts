#!/usr/bin/env node
import { Console } from "node:console";
import { runCommand } from "./run-command.js";
import { failOnEarlyExit, failOnLostOutput } from "./terminal/output.js";

// What a user's scorer or defence logs must not end up in --json.
globalThis.console = new Console(process.stderr);
failOnLostOutput();
process.exitCode = await failOnEarlyExit(() => runCommand(process.argv.slice(2)));
