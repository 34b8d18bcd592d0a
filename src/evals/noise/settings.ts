import { z } from "zod";
import { flag } from "../../core/options/annotate.js";
import { studySettings } from "../../studies/settings.js";

export const noiseSettings = studySettings.extend({
  levels: flag(
    "--level <share,…>",
    z.array(z.number().positive().max(100)).min(1).default([0.02, 0.05, 0.1, 0.15, 0.2, 0.3]),
    "The noise, as shares of each matrix's spread.",
  ),
  draws: z.int().min(1).max(1000).default(3).describe("At each level."),
});
