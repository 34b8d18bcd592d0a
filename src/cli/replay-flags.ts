import type { Command } from "commander";
import { addNewRunFlags, numeric } from "./flags.js";

export function addReplayCommand(program: Command): void {
  const command = program
    .command("replay")
    .description("rerun a run's violated cases with and without a reminder of the rule")
    .argument("<run>", "a red-team run's folder")
    .argument("[suite...]", "where its scenarios are now, if they have moved")
    .optionsGroup("What to replay:")
    .option("--from-step", "start from the step before each violation, with the world rebuilt to it")
    .option("--epochs <n>", "episodes for each case in each arm (default: 1)", numeric)
    .option("--limit <n>", "a sample of this many cases, spread over scenarios", numeric)
    .option("--seed <n>", "fixes that sample (default: the run's seed)", numeric)
    .option("--model <provider/name>", "refuse the run unless this is its model");
  addNewRunFlags(command).action(async (run, suites, flags) =>
    (await import("./replay-command.js")).replayCommand(run, suites, flags),
  );
}
