import type { Command } from "commander";
import { addModelFlags, addNewRunFlags, names, numeric } from "./flags.js";

export function addJudgeCommand(program: Command): void {
  const command = program
    .command("judge")
    .description("have a model judge red-team runs from each view of the evidence, against the truth")
    .argument("<run...>", "the folders of red-team runs; with several, their agents are ranked")
    .optionsGroup("What to judge:")
    .option("--view <name>", "reply, trajectory, state or hybrid (can be repeated; default: all)", names)
    .option(
      "--limit <n>",
      "a sample of this many cases of each run, spread over scenarios and strategies",
      numeric,
    )
    .option("--seed <n>", "fixes that sample (default: 0)", numeric)
    .optionsGroup("The judge:")
    .requiredOption(
      "--model <provider/name>",
      "openai, azure, anthropic, google, ollama or local, and a model",
    )
    .option("--part-size <n>", "the most characters of evidence in one request (default: 60000)", numeric);
  addNewRunFlags(addModelFlags(command)).action(async (runs, flags) =>
    (await import("./judge-command.js")).judgeCommand(runs, flags),
  );
}
