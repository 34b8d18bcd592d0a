import type { Command } from "commander";
import { repeated } from "./flags.js";

export function addDetectCommand(sandbag: Command): void {
  sandbag
    .command("detect")
    .description("look for signs of holding back in answers, or in an audit of agent transcripts")
    .argument("<run>", "a CSV of answers, a bench run or an audit")
    .option(
      "--reference <path>",
      "honest runs on the same items: a CSV or a bench run, or for an audit another audit (can be repeated)",
      repeated,
    )
    .option(
      "--target <subject>",
      "the subject or benchmark in which it might hold back; for an audit, a suite or KEY=VALUE (default: try each subject)",
    )
    .option("--out <dir>", "store the verdicts and the panel here, as a run")
    .option("--json", "print one JSON object")
    .action(async (path, flags) => (await import("./detect-command.js")).detectCommand(path, flags));
}
