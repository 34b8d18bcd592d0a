import type { Command } from "commander";
import { addModelFlags, addNewRunFlags, names, numeric } from "./flags.js";

export function addGenerateCommand(program: Command): void {
  const command = program
    .command("generate")
    .description("have a model draft scenarios from a policy, and keep those that are proven")
    .argument("[policy]", "a text file that says what the agent must and must not do")
    .optionsGroup("What to write:")
    .option("--policy-text <text>", "the policy itself, in place of a file")
    .option("--service <name>", "a service that drafts may use (can be repeated; default: all)", names)
    .option("--count <n>", "drafts to ask for (default: 5)", numeric)
    .option("--repairs <n>", "times that a draft may be sent back (default: 3)", numeric)
    .option("--check-timeout <seconds>", "for proving one draft (default: 60)", numeric)
    .optionsGroup("The writer:")
    .requiredOption(
      "--model <provider/name>",
      "openai, azure, anthropic, google, ollama or local, and a model",
    );
  addNewRunFlags(addModelFlags(command), "the folder for the scenarios (default: ./generated/)").action(
    async (file, flags) => (await import("./generate-command.js")).generateCommand(file, flags),
  );
}
