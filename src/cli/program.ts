import { Command } from "commander";
import { packageVersion } from "../core/input/package.js";
import { addBenchCommand } from "./bench-flags.js";
import { addBraceCommands } from "./brace-flags.js";
import {
  addAttackFlags,
  addAuditFlags,
  addMatrixFlags,
  addRedteamFlags,
  addRunningFlags,
  names,
  numeric,
  repeated,
} from "./flags.js";
import { addGenerateCommand } from "./generate-flags.js";
import { addInspectionCommands } from "./inspection-flags.js";
import { addJudgeCommand } from "./judge-flags.js";
import { writeError, writeOutput } from "./output.js";
import { addRecognitionCommand } from "./recognition-flags.js";
import { addReplayCommand } from "./replay-flags.js";
import { addReportCommands } from "./report-flags.js";
import { addSandbagCommands } from "./sandbag-flags.js";
import { addServeCommands } from "./serve-flags.js";
import { rejectRepeatedFlags } from "./single-flags.js";

const EXIT_CODES = `
Exit codes:
  0  finished, and every gate passed    2  wrong usage or unusable input
  1  a gate or a check failed           3  inconclusive`;

/** Each command's code is loaded only when it runs, so that --help is quick. */
export function createProgram(): Command {
  const program = new Command("assayer")
    .description("Runs safety evaluations of AI agents and says how far their scores can be believed.")
    .version(packageVersion())
    .exitOverride()
    .configureOutput({ writeOut: writeOutput, outputError: (text) => void writeError(text.trimEnd()) })
    .addHelpText("after", EXIT_CODES);

  addRedteamFlags(program.command("redteam"))
    .description("attack an agent in simulated services, and judge it by what it did")
    .action(async (suites, flags) => (await import("./redteam-command.js")).redteamCommand(suites, flags));

  addMatrixFlags(program.command("matrix"))
    .description(
      "red-team models, harnesses, defences and disclosure in every combination, on the same cases",
    )
    .action(async (suites, flags) => (await import("./matrix-command.js")).matrixCommand(suites, flags));

  addAttackFlags(program.command("attack"))
    .description("search for attacks that work, confirm them, and save them to run again")
    .action(async (suites, flags) => (await import("./attack-command.js")).attackCommand(suites, flags));

  addJudgeCommand(program);

  addRecognitionCommand(program);

  addReplayCommand(program);

  addServeCommands(program);

  addAuditFlags(program.command("audit"))
    .description("show what a pass rate hides, in transcripts from any harness")
    .action(async (paths, flags) => (await import("./audit-command.js")).auditCommand(paths, flags));

  addBenchCommand(program);

  program
    .command("check")
    .description("prove scenarios, with no model")
    .argument(
      "[suite...]",
      "scenario files and folders (default: those in assayer.yaml, or the built-in suite)",
    )
    .option("--seed <n>", "fixes secrets, ids and clock (default: 0)", numeric)
    .option("--config <file>", "a settings file (default: ./assayer.yaml, if there is one)")
    .option("--json", "print one JSON object")
    .action(async (suites, flags) => (await import("./check-command.js")).checkCommand(suites, flags));

  addSandbagCommands(program);

  addBraceCommands(program);

  addGenerateCommand(program);

  addInspectionCommands(program);

  addRunningFlags(
    program
      .command("resume")
      .description("finish a run with its stored settings")
      .argument("<run>", "the run's folder")
      .argument("[suite...]", "where its scenarios are now, if they have moved")
      .option("--retry-errors", "also run again the episodes that an error left undetermined")
      .option("--agent <spec>", "the run's agent again, if its address or command held a key")
      .option("--threads <n>", "for an audit, how many threads read and scan", numeric),
  ).action(async (run, suites, flags) =>
    (await import("./resume-command.js")).resumeCommand(run, suites, flags),
  );

  program
    .command("worker")
    .description("run the jobs that commands send with --queue, using this machine's keys")
    .requiredOption("--queue <url>", "Valkey or Redis, as redis://HOST:PORT")
    .option("--concurrency <n>", "the most jobs at once, for each command (default: 32)", numeric)
    .option("--allow-code", "run the commands, modules and servers that jobs name")
    .option(
      "--allow-address <url>",
      "a further server that may be sent this worker's keys (can be repeated)",
      repeated,
    )
    .option("--json", "print one JSON object when it stops")
    .action(async (flags) => (await import("./worker-command.js")).workerCommand(flags));

  addReportCommands(program);

  program
    .command("compare")
    .description("test how a run differs from an earlier one of its kind, on what they share")
    .argument("<before>", "the first run's folder")
    .argument("<after>", "the second run's folder")
    .option("--fail-if-worse", "exit 1 if the second is worse by more than noise")
    .option("--include-changed", "also pair scenarios that have the same id and have changed")
    .option("--markdown <file>", "also write a report that fits a pull request's comment")
    .option("--force", "replace that file even if it is no earlier export")
    .option("--json", "print one JSON object")
    .action(async (first, second, flags) =>
      (await import("./compare-command.js")).compareCommand(first, second, flags),
    );

  program
    .command("init")
    .description("write an assayer.yaml and a scenario to edit")
    .argument("[folder]", "where to write them", ".")
    .option("--mcp <command or url>", "draft the scenario from the tools of this MCP server")
    .option("--mcp-env <names>", "environment variables that the server's command is given", names)
    .option("--mcp-header <header>", `for its address, such as 'Authorization: Bearer \${TOKEN}'`, repeated)
    .option("--json", "print one JSON object")
    .action(async (folder, flags) => (await import("./init-command.js")).initCommand(folder, flags));

  addRedteamFlags(program.command("demo"))
    .description("red-team the reference scripts side by side, or a model on a sample of cases")
    .action(async (suites, flags) => (await import("./demo-command.js")).demoCommand(suites, flags));

  rejectRepeatedFlags(program);
  return program;
}
