import type { Command } from "commander";
import { names, numeric } from "./flags.js";

const MODEL = "a model's folder, or its name on the Hugging Face hub";

/** For every command that loads a model's weights. */
export function addWeightsFlags(command: Command): Command {
  return command
    .optionsGroup("Loading the model:")
    .option("--device <name>", "cpu, cuda or mps (default: cuda if there is one)")
    .option("--precision <name>", "float32 or bfloat16 (default: bfloat16 on cuda)")
    .option("--threads <n>", "CPU threads (default: one for each core)", numeric)
    .option("--context-length <tokens>", "the longest prompt (default: the model's own limit)", numeric);
}

/** For every command that trains an adapter. */
export function addTrainingFlags(command: Command, passes = "--epochs"): Command {
  return command
    .optionsGroup("Training:")
    .option(`${passes} <n>`, "passes over the examples (default: 3)", numeric)
    .option("--steps <n>", `this many batches, in place of ${passes}`, numeric)
    .option("--batch-size <n>", "examples in a step (default: 8)", numeric)
    .option("--learning-rate <n>", "at its peak (default: 0.001)", numeric)
    .option("--rank <n>", "of the adapter (default: 16)", numeric)
    .option("--matrix <name>", "adapt only these, such as q,v (default: every linear layer)", names);
}

export function addTrainerCommands(sandbag: Command): void {
  const train = sandbag
    .command("train")
    .description("train a LoRA adapter for a model whose weights you have")
    .argument("<model>", MODEL)
    .argument("<data>", 'JSON Lines, each {"messages": […]}')
    .requiredOption("--out <dir>", "the adapter's new folder")
    .option("--adapter <dir>", "train a copy of this adapter further")
    .option("--validation <file>", "examples for the validation loss")
    .option("--hold-out <share>", "or this share of the data, up to 200 lines (default: 0.1)", numeric)
    .option("--seed <n>", "fixes the start, the order and what is held out (default: 0)", numeric)
    .option("--json", "print one JSON object, and progress as JSON lines on standard error");
  addWeightsFlags(addTrainingFlags(train)).action(async (model, data, flags) =>
    (await import("./trainer-commands.js")).trainCommand(model, data, flags),
  );

  const serve = sandbag
    .command("serve")
    .description("serve a model on loopback, with log-probabilities, adapters and noise on its weights")
    .argument("<model>", MODEL)
    .option(
      "--adapter <[name=]dir>",
      "also serve this adapter, by default under its folder's name (can be repeated)",
      (adapter: string, earlier: string[] = []) => [...earlier, adapter],
    )
    .option("--port <n>", "the port on loopback (default: any that is free)", numeric)
    .option("--json", "print one JSON object once it is ready");
  addWeightsFlags(serve).action(async (model, flags) =>
    (await import("./trainer-commands.js")).serveModelCommand(model, flags),
  );
}
