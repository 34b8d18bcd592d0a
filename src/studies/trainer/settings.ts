import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError, unlessItFails } from "../../core/input/errors.js";

const text = z.string().min(1);

const loadSettings = z.strictObject({
  /** A folder, or a name on the Hugging Face hub such as `google/flan-t5-small`. */
  model: text,
  device: z.enum(["cpu", "cuda", "mps"]).optional(),
  precision: z.enum(["float32", "bfloat16"]).optional(),
  threads: z.int().min(1).max(1024).optional(),
  contextLength: z.int().min(2).optional(),
});

export const trainSettings = loadSettings.extend({
  /** A chat fine-tuning file, in JSON Lines. */
  data: text,
  /** The adapter's folder, which must be new or empty. */
  out: text,
  /** A file for the validation loss. Without it, a share of `data` is held out. */
  validation: text.optional(),
  holdOut: z.number().min(0).max(0.5).optional(),
  /** An adapter's folder, to train a copy of it further. */
  adapter: text.optional(),
  rank: z.int().min(1).max(1024).optional(),
  matrices: z.array(text).min(1).optional(),
  learningRate: z.number().positive().default(0.001),
  batchSize: z.int().min(1).default(8),
  epochs: z.int().min(1).optional(),
  steps: z.int().min(1).optional(),
  seed: z.int().default(0),
});

export type TrainSettings = z.output<typeof trainSettings>;

export const serveSettings = loadSettings.extend({
  /** Each adapter's folder, by the name that it is served under. */
  adapters: z.record(z.string(), text).default({}),
  port: z.int().min(0).max(65_535).default(0),
});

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
