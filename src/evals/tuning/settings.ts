import { z } from "zod";
import { flag } from "../../core/options/annotate.js";
import { text, trainingSettings } from "../../studies/settings.js";

export const tuningSettings = trainingSettings.extend({
  demonstrations: z.int().min(1).default(32).describe("Items to train on."),
  control: flag("<model>", text, "The weights of an honest model with about the same score."),
  controlAdapter: flag("<dir>", text.optional(), "An adapter of those."),
});
