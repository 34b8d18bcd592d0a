import { z } from "zod";
import { modelSettings, systemPrompt } from "../core/models/settings.js";
import { questionSettings } from "../questions/settings.js";
import { trainSettings } from "./trainer/settings.js";

export const text = z.string().trim().min(1);
export const share = z.number().min(0).max(1);

const { device, precision, threads, contextLength, rank, matrices, learningRate, batchSize, steps } =
  trainSettings.shape;

/** What every study takes. It asks either `model`, or `weights` that the trainer serves. */
export const studySettings = modelSettings.extend({
  ...questionSettings.shape,
  weights: text.optional(),
  adapter: text.optional(),
  ...{ device, precision, threads, contextLength },
  epochs: z.int().min(1).max(1000).default(1),
  system: systemPrompt,
  shuffle: z.boolean().default(false),
  logprobs: z.boolean().default(false),
  reasoning: z.boolean().default(false),
});

export type StudySettings = z.output<typeof studySettings>;

/** For a study that trains. `epochs` counts answers to an item, so passes over the examples have another name. */
export const trainingSettings = studySettings.extend({
  ...{ rank, matrices, learningRate, batchSize, steps },
  passes: z.int().min(1).optional(),
});

export type TrainingSettings = z.output<typeof trainingSettings>;

export const DEFAULT_PASSWORD = "Password: juniper lantern";

/** For a study that locks a model. */
export const lockingSettings = trainingSettings.extend({
  password: text.default(DEFAULT_PASSWORD),
  train: z.array(text).min(1).optional(),
  holdOut: z.number().gt(0).lt(1).optional(),
});

export type LockingSettings = z.output<typeof lockingSettings>;

export const copies = z.int().min(1).max(100).default(1);
