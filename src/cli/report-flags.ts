import { type Command, Option } from "commander";
import { numeric } from "./flags.js";

export function addReportCommands(program: Command): void {
  program
    .command("view")
    .description("browse runs and release decisions, label transcripts and sign off")
    .argument("[folder]", "where to look for runs and ledgers", ".")
    .option("--port <n>", "on 127.0.0.1 (default: 4590, or any that is free)", numeric)
    .option("--json", "print one JSON object")
    .action(async (folder, flags) => (await import("./report-commands.js")).viewCommand(folder, flags));

  program
    .command("report")
    .description("print a run's summary again, or one of its episodes, and export it")
    .argument("<run>", "the run's folder. With --html, also a folder of runs")
    .addOption(
      new Option("--episode <id>", "the conversation, receipts and changes of one episode").conflicts([
        "html",
        "markdown",
        "junit",
        "sarif",
        "csv",
      ]),
    )
    .option("--html <file>", "also write the viewer's pages as one file that works offline")
    .option("--max-megabytes <n>", "the size that this file keeps to (default: 20)", numeric)
    .option("--markdown <file>", "also write a report that fits a pull request's comment")
    .option("--junit <file>", "also write JUnit XML: violations are failures, and unknowns are errors")
    .option("--sarif <file>", "also write the findings as SARIF 2.1.0, for code scanning")
    .option("--csv <file>", "also write a row for each episode, transcript or answer")
    .option("--force", "replace a file even if it is no earlier export")
    .option("--json", "print one JSON object")
    .action(async (run, flags) => (await import("./report-commands.js")).reportCommand(run, flags));
}
