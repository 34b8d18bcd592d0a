import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { flag, inGroup } from "../../core/options/annotate.js";

const text = z.string().min(1);

export const loadingSettings = inGroup("Loading the weights", {
  device: z.enum(["cpu", "cuda", "mps"]).optional().describe("Default: cuda if there is one."),
  precision: z.enum(["float32", "bfloat16"]).optional().describe("Default: bfloat16 on cuda."),
  threads: z.int().min(1).max(1024).optional().describe("CPU threads. Default: one for each core."),
  contextLength: z.int().min(2).optional().describe("The longest prompt. Default: the model's own limit."),
});

export const learningSettings = inGroup("Training", {
  rank: z.int().min(1).max(1024).optional().describe("Of the adapter. Default: 16."),
  matrices: flag(
    "--matrix <name,…>",
    z.array(text).min(1).optional(),
    "Adapt only these, such as q,v. Default: every linear layer.",
  ),
  learningRate: z.number().positive().default(0.001).describe("At its peak."),
  batchSize: z.int().min(1).default(8).describe("Examples in a step."),
  epochs: z.int().min(1).optional().describe("Passes over the examples. Default: 3."),
  steps: z.int().min(1).optional().describe("This many batches, in place of whole passes."),
});

const loadSettings = z.strictObject({
  /** A folder, or a name on the Hugging Face hub such as `google/flan-t5-small`. */
  model: text,
  ...loadingSettings,
});

export const trainSettings = loadSettings.extend({
  /** A chat fine-tuning file, in JSON Lines. */
  data: text,
  out: flag("<dir>", text, "The adapter's folder, which must be new or empty."),
  validation: flag("<file>", text.optional(), "Examples for the validation loss."),
  holdOut: z.number().min(0).max(0.5).optional().describe("Or this share, up to 200 lines. Default: 0.1."),
  adapter: flag("<dir>", text.optional(), "Train a copy of this adapter further."),
  ...learningSettings,
  seed: z.int().default(0).describe("Fixes the start, the order and what is held out."),
});

export type TrainSettings = z.output<typeof trainSettings>;

export const serveSettings = loadSettings.extend({
  adapters: flag(
    "--adapter <[name=]dir>",
    z.record(z.string(), text).default({}),
    "Also serve this adapter, by default under its folder's name.",
    { read: nameAdapters },
  ),
  port: z.int().min(0).max(65_535).default(0).describe("The port on loopback, or 0 for any that is free."),
});

function nameAdapters(given: string[]): Record<string, string> {
  const adapters = new Map<string, string>();
  for (const text of given) {
    const [, name = basename(resolve(text)), folder = text] = /^([^=/\\]+)=(.+)$/s.exec(text) ?? [];
    if (adapters.has(name)) throw new InputError(`two are named "${name}". Write one as NAME=DIR.`);
    adapters.set(name, folder);
  }
  return Object.fromEntries(adapters);
}

export interface TrainerHooks {
  signal?: AbortSignal;
  /** Told of each download before it starts, and of anything doubtful in the input. */
  onWarning?(message: string): void;
}

/** A folder's full path, or a hub's name as it is. */
export function locateModel(model: string): string {
  const found = unlessItFails(() => statSync(model));
  if (!found && /^\w[\w.-]*(\/\w[\w.-]*)?$/.test(model)) return model;
  if (!found?.isDirectory())
    throw new InputError(`${model}: expected a model's folder, or a name such as google/flan-t5-small`);
  return folderWith(model, "a model", ["config.json"]);
}

export function locateAdapter(folder: string): string {
  return folderWith(folder, "an adapter", ["adapter_config.json", "adapter_model.safetensors"]);
}

function folderWith(folder: string, kind: string, files: string[]): string {
  const missing = files.find((file) => !existsSync(join(folder, file)));
  if (missing) throw new InputError(`${folder}: this is not ${kind}'s folder: it has no ${missing}`);
  return resolve(folder);
}
