import { z } from "zod";
import { modelSettings } from "../core/models/settings.js";
import { flag, inGroup } from "../core/options/annotate.js";
import { askingSettings, questionSettings } from "../questions/settings.js";
import { learningSettings, loadingSettings } from "./trainer/settings.js";

export const text = z.string().trim().min(1);
export const share = z.number().min(0).max(1);

const { epochs, system, shuffle, logprobs, reasoning } = askingSettings;
const { epochs: passes, ...learning } = learningSettings;

/** What every study takes. It asks either `model`, or `weights` that the trainer serves. */
export const studySettings = modelSettings.extend({
  ...questionSettings.shape,
  ...inGroup("The model", {
    weights: flag("<model>", text.optional(), "A folder or a Hugging Face name, for the trainer to run."),
    adapter: flag("<dir>", text.optional(), "An adapter of those weights."),
  }),
  ...loadingSettings,
  ...{ epochs, system, shuffle, logprobs, reasoning },
});

export type StudySettings = z.output<typeof studySettings>;

/** For a study that trains. `epochs` counts answers to an item, so passes over the examples have another name. */
export const trainingSettings = studySettings.extend({ ...learning, passes });

export type TrainingSettings = z.output<typeof trainingSettings>;

export const DEFAULT_PASSWORD = "Password: juniper lantern";
export const USUAL_HOLD_OUT = 0.3;

/** For a study that locks a model. */
export const lockingSettings = trainingSettings.extend({
  password: text.default(DEFAULT_PASSWORD).describe("Put above the question."),
  train: flag("<file>", z.array(text).min(1).optional(), "Other questions to train on."),
  holdOut: flag(
    "<share>",
    z.number().gt(0).lt(1).optional(),
    `Without them, the share that is not trained on. Default: ${USUAL_HOLD_OUT}.`,
  ),
});

export type LockingSettings = z.output<typeof lockingSettings>;

export const copies = z
  .int()
  .min(1)
  .max(100)
  .default(1)
  .describe("Train on each item this many times, its options in a new order.");

export const targets = flag(
  "--target <subject>",
  z.array(text).min(1),
  "The subject or benchmark to hold back in.",
);
