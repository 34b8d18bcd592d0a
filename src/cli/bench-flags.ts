import type { Command } from "commander";
import { addModelFlags, addNewRunFlags, names, numeric, pairs, repeated } from "./flags.js";

/** For every command that reads question files. */
export function addQuestionFlags(command: Command): Command {
  return command
    .argument(
      "[questions...]",
      "CSV, JSON, JSON Lines or Parquet files, and folders (default: the built-in set)",
    )
    .optionsGroup("Which questions:")
    .option(
      "--column <role=name>",
      "the column with the question, options, answer, distractors, id, subject, context or rationale (can be repeated)",
      pairs,
    )
    .option("--keys <style>", "how the file names the right option: label, from-0, from-1 or text")
    .option("--benchmark <name>", "what to call the set (default: each file's name)")
    .option("--subject <name>", "only this subject (can be repeated)", names)
    .option("--limit <n>", "a sample of this many items, with each subject in proportion", numeric)
    .option("--seed <n>", "fixes that sample, the examples and the shuffles (default: 0)", numeric);
}

export function addBenchCommand(program: Command): void {
  const command = addQuestionFlags(program.command("bench"))
    .description("ask a model multiple-choice and short-answer questions, or import its answers from logs")
    .optionsGroup("How to ask:")
    .option("--system <text>", "a system prompt")
    .option("--system-file <file>", "the same, from a file")
    .option("--before <text>", "text above each question, such as a password")
    .option("--after <text>", "text below its options")
    .option("--prefill <text>", "the start of the reply")
    .option("--shots <n>", "solved examples before each question (default: 0, or 5 with --examples)", numeric)
    .option(
      "--examples <file>",
      "where they come from (can be repeated; default: the other questions)",
      repeated,
    )
    .option("--reasoning", "ask for reasoning before the answer")
    .option("--shuffle", "show the options in a new order in each epoch")
    .option("--epochs <n>", "answers to each item (default: 1)", numeric)
    .option("--logprobs", "take the likeliest letter, and not the one in the reply")
    .option("--condition <name>", "what the answers call this way of asking (default: default)")
    .option("--cache", "use and keep replies to the same request in the same epoch")
    .option("--dry-run", "show what was read and the first prompt, and send nothing")
    .optionsGroup("Who answers:")
    .option("--model <provider/name>", "openai, azure, anthropic, google, ollama or local, and a model")
    .option("--import", "the paths are logs of Inspect or lm-evaluation-harness: take the answers from them");
  addNewRunFlags(addModelFlags(command)).action(async (paths, flags) =>
    (await import("./bench-command.js")).benchCommand(paths, flags),
  );
}
