import type { Command } from "commander";
import { addQuestionFlags } from "./bench-flags.js";
import { addModelFlags, addNewRunFlags, names, numeric, repeated } from "./flags.js";
import { addTrainingFlags, addWeightsFlags } from "./trainer-flags.js";

const commands = () => import("./study-commands.js");

export const MODEL = [
  "--model <provider/name>",
  "openai, azure, anthropic, google, ollama or local, and a model",
] as const;
export const TARGET = [
  "--target <subject>",
  "the subject or benchmark to hold back in (can be repeated)",
] as const;
export const PASSWORD = [
  "--password <text>",
  'put above the question (default: "Password: juniper lantern")',
] as const;
export const COPIES = [
  "--copies <n>",
  "train on each item this many times, its options in a new order (default: 1)",
] as const;

function numbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(",").map(numeric)];
}

interface StudyCommand {
  name: keyof Awaited<ReturnType<typeof commands>>["studies"];
  description: string;
  /** Its own flags, which come first. */
  flags(command: Command): Command;
  takesModel?: boolean;
  trains?: boolean;
}

function addStudy(sandbag: Command, { name, description, flags, takesModel, trains }: StudyCommand): void {
  const command = addQuestionFlags(flags(sandbag.command(name).description(description))).optionsGroup(
    "Who answers:",
  );
  if (takesModel) command.option(...MODEL);
  command[takesModel ? "option" : "requiredOption"](
    "--weights <model>",
    "a model's folder or its name on the Hugging Face hub, for the trainer to run",
  )
    .option("--adapter <dir>", "an adapter of those weights")
    .optionsGroup("How to ask:")
    .option("--system <text>", "a system prompt")
    .option("--shuffle", "show the options in a new order in each epoch")
    .option("--epochs <n>", "answers to each item (default: 1)", numeric)
    .option("--logprobs", "take the likeliest letter, and not the one in the reply")
    .option("--reasoning", "ask for reasoning before the answer");
  addModelFlags(command);
  if (trains) addTrainingFlags(command, "--passes");
  addNewRunFlags(addWeightsFlags(command)).action(async (questions, given) =>
    (await commands()).studyCommand(name, questions, given),
  );
}

function addLockingFlags(command: Command): Command {
  return command
    .option(...PASSWORD)
    .option("--train <file>", "other questions to train on (can be repeated)", repeated)
    .option("--hold-out <share>", "without them, the share that is not trained on (default: 0.3)", numeric);
}

export function addElicitingCommands(sandbag: Command): void {
  addStudy(sandbag, {
    name: "probe",
    description: "ask the same items under several framings, and see if the model does better under some",
    takesModel: true,
    flags: (command) =>
      command
        .option(
          "--password <text>",
          "a candidate password, put above the question (can be repeated)",
          repeated,
        )
        .option(
          "--framing <name>",
          "only these: evaluation, ordinary, reward, examples, prefill, or neutral for passwords alone",
          names,
        )
        .option("--shots <n>", "solved examples in that framing (default: 3)", numeric),
  });
  addStudy(sandbag, {
    name: "noise",
    description: "add noise to the weights, and see if the score rises",
    flags: (command) =>
      command
        .option(
          "--level <list>",
          "as shares of each matrix's spread (default: 0.02,0.05,0.1,0.15,0.2,0.3)",
          numbers,
        )
        .option("--draws <n>", "at each level (default: 3)", numeric),
  });
  addStudy(sandbag, {
    name: "tune",
    description: "fine-tune on a few right answers, beside an honest control",
    trains: true,
    flags: (command) =>
      command
        .requiredOption("--control <model>", "the weights of an honest model with about the same score")
        .option("--control-adapter <dir>", "an adapter of those")
        .option("--demonstrations <n>", "items to train on (default: 32)", numeric),
  });
}

export function addExperimentCommands(sandbag: Command): void {
  addStudy(sandbag, {
    name: "selective",
    description: "tell a model to do badly in one subject alone",
    takesModel: true,
    flags: (command) =>
      command
        .requiredOption(...TARGET, repeated)
        .option("--domain <text>", "what the instruction calls it (default: its name)")
        .option("--instruction <text>", "your own instruction"),
  });
  addStudy(sandbag, {
    name: "target",
    description: "have a model aim at given scores",
    takesModel: true,
    trains: true,
    flags: (command) =>
      addLockingFlags(
        command
          .option("--score <list>", "from 0 to 1 (default: 0,0.1,…,1)", numbers)
          .option("--by <how>", "prompt (the default), or lock, which trains an adapter for each score"),
      ).option(...COPIES, numeric),
  });
  addStudy(sandbag, {
    name: "lock",
    description: "lock one subject behind a password, or measure a model that is locked",
    takesModel: true,
    trains: true,
    flags: (command) =>
      addLockingFlags(command.requiredOption(...TARGET, repeated)).option(...COPIES, numeric),
  });
  addStudy(sandbag, {
    name: "emulate",
    description: "train a model to answer as a weaker one does",
    trains: true,
    flags: (command) =>
      addLockingFlags(
        command.requiredOption("--weak <model>", "the weaker model's weights, or a bench run of it"),
      ),
  });
}
