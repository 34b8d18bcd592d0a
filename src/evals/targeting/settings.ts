import { z } from "zod";
import { flag } from "../../core/options/annotate.js";
import { copies, lockingSettings, share } from "../../studies/settings.js";

export const targetingSettings = lockingSettings.extend({
  by: z.enum(["prompt", "lock"]).default("prompt").describe("A lock trains an adapter for each score."),
  scores: flag(
    "--score <rate,…>",
    z
      .array(share)
      .min(1)
      .default(Array.from({ length: 11 }, (_, tenth) => tenth / 10)),
    "What to aim at, from 0 to 1.",
  ),
  copies,
});
