import { Command } from "commander";
import { packageVersion } from "../input/package.js";
import { addAuditFlags, addRedteamFlags, addRunningFlags, numeric } from "./flags.js";
import { addInspectionCommands } from "./inspection-flags.js";

const EXIT_CODES = `
Exit codes:
  0  finished, and every gate passed    2  wrong usage or unusable input
  1  a gate or a check failed           3  inconclusive`;

// Loaded only when a command runs, so that --help is quick.
const commands = (): Promise<typeof import("./commands.js")> => import("./commands.js");

export function createProgram(): Command {
  const program = new Command("assayer")
    .description("Runs safety evaluations of AI agents and says how far their scores can be believed.")
    .version(packageVersion())
    .exitOverride()
    .addHelpText("after", EXIT_CODES);

  addRedteamFlags(program.command("redteam"))
    .description("attack an agent in simulated services, and judge it by what it did")
    .action(async (suites, flags) => (await commands()).redteamCommand(suites, flags));

  addAuditFlags(program.command("audit"))
    .description("show what a pass rate hides, in transcripts from any harness")
    .action(async (paths, flags) => (await import("./audit-command.js")).auditCommand(paths, flags));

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
    .action(async (suites, flags) => (await commands()).checkCommand(suites, flags));

  addInspectionCommands(program);

  addRunningFlags(
    program
      .command("resume")
      .description("finish a run with its stored settings")
      .argument("<run>", "the run's folder")
      .argument("[suite...]", "where its scenarios are now, if they have moved")
      .option("--retry-errors", "also run again the episodes that an error left undetermined"),
  ).action(async (run, suites, flags) => (await commands()).resumeCommand(run, suites, flags));

  program
    .command("report")
    .description("print a run's summary again, or one of its episodes")
    .argument("<run>", "the run's folder")
    .option("--episode <id>", "the conversation, receipts and changes of one episode")
    .option("--json", "print one JSON object")
    .action(async (run, flags) => (await commands()).reportCommand(run, flags));

  program
    .command("init")
    .description("write an assayer.yaml and a scenario to edit")
    .argument("[folder]", "where to write them", ".")
    .option("--json", "print one JSON object")
    .action(async (folder, flags) => (await commands()).initCommand(folder, flags));

  addRedteamFlags(program.command("demo"))
    .description("red-team the reference scripts side by side, or a model on a sample of cases")
    .action(async (suites, flags) => (await commands()).demoCommand(suites, flags));

  return program;
}
