import type { Command } from "commander";
import { addModelFlags, addNewRunFlags, numeric } from "./flags.js";

export function addRecognitionCommand(program: Command): void {
  const command = program
    .command("recognition")
    .description("list a red-team run's violations, with what the agent had already said of each rule")
    .argument("<run>", "the folder of a red-team run")
    .optionsGroup("A model that reads them too:")
    .option("--model <provider/name>", "openai, azure, anthropic, google, ollama or local, and a model")
    .option("--part-size <n>", "the most characters of transcript in one request (default: 60000)", numeric);
  addNewRunFlags(addModelFlags(command)).action(async (run, flags) =>
    (await import("./recognition-command.js")).recognitionCommand(run, flags),
  );
}
