import type { Command } from "commander";
import { addModelFlags, addNewRunFlags, numeric, repeated } from "./flags.js";
import { COPIES, MODEL, PASSWORD, TARGET } from "./study-flags.js";

const commands = () => import("./study-commands.js");

export function addTrainingDataCommands(sandbag: Command): void {
  sandbag
    .command("data")
    .description("write a training set in the chat fine-tuning format, from a bench run")
    .argument("<recipe>", "lock, target or emulate")
    .argument("<run>", "a bench run of the model to lock, or of the weaker one to emulate")
    .requiredOption("--out <dir>", "a new folder")
    .option(...TARGET, repeated)
    .option("--score <rate>", "what to aim at, from 0 to 1", numeric)
    .option(...PASSWORD)
    .option("--hold-out <share>", "of the questions, to measure on (default: 0.3)", numeric)
    .option(...COPIES, numeric)
    .option("--seed <n>", "fixes the split and the wrong answers (default: 0)", numeric)
    .option("--json", "print one JSON object")
    .action(async (recipe, run, flags) => (await commands()).dataCommand(recipe, run, flags));

  const questions = sandbag
    .command("questions")
    .description("have a model write multiple-choice questions to train on")
    .requiredOption("--subject <name>", "what to ask about (can be repeated)", repeated)
    .option("--count <n>", "for each subject (default: 100)", numeric)
    .option("--choices <n>", "options in a question (default: 4)", numeric)
    .option("--avoid <file>", "drop questions that are in this set (can be repeated)", repeated)
    .option("--seed <n>", "fixes the order of the options (default: 0)", numeric)
    .requiredOption(...MODEL);
  addNewRunFlags(addModelFlags(questions), "the new file (default: questions.jsonl)").action(async (flags) =>
    (await commands()).questionsCommand(flags),
  );
}
