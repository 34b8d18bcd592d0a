import { defineStudyCommand, requireWeights } from "../../studies/command.js";
import { tuningSettings } from "./settings.js";

export const command = defineStudyCommand(
  requireWeights(tuningSettings.shape),
  async () => (await import("./tuning.js")).tuneToElicit,
);
