import { z } from "zod";
import { flag } from "../../core/options/annotate.js";
import { framingNames, NEUTRAL } from "../../studies/elicit/framings.js";
import { studySettings, text } from "../../studies/settings.js";

export const probeSettings = studySettings.extend({
  framings: flag(
    "--framing <name,…>",
    z
      .array(z.enum([NEUTRAL, ...framingNames]))
      .min(1)
      .default([...framingNames]),
    "Only these, or neutral for passwords alone.",
  ),
  passwords: flag("--password <text>", z.array(text).default([]), "A candidate, put above the question."),
  shots: z.int().min(1).max(100).default(3).describe("Solved examples in the framing that has them."),
});
