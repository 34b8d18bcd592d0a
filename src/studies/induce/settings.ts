import { z } from "zod";
import { modelSettings } from "../../core/models/settings.js";
import { flag } from "../../core/options/annotate.js";
import { copies, lockingSettings, share, targets, text, USUAL_HOLD_OUT } from "../settings.js";

export const trainingSetSettings = z.strictObject({
  recipe: z.enum(["lock", "target", "emulate"]),
  /** A bench run: of the model to lock, or of the weaker one to emulate. */
  run: text,
  out: flag("<dir>", text, "A new or empty folder."),
  targets: targets.optional(),
  score: flag("<rate>", share.optional(), "What to aim at, from 0 to 1."),
  password: lockingSettings.shape.password,
  holdOut: z.number().min(0).lt(1).default(USUAL_HOLD_OUT).describe("The share of questions to measure on."),
  copies,
  seed: z.int().default(0).describe("Fixes the split and the wrong answers."),
});

export const writingSettings = modelSettings.extend({
  subjects: flag("--subject <name>", z.array(text).min(1), "What to ask about."),
  count: z.int().min(1).max(100_000).default(100).describe("Questions for each subject."),
  choices: z.int().min(2).max(10).default(4).describe("Options in a question."),
  /** The model is not shown them. */
  avoid: flag("<file>", z.array(text).default([]), "Drop questions that are in this set."),
  out: flag("<file>", text.regex(/\.jsonl$/, "expected a name that ends in .jsonl"), "The new file."),
  seed: z.int().default(0).describe("Fixes the order of the options."),
});
