import { defineStudyCommand } from "../../studies/command.js";
import { targetingSettings } from "./settings.js";

export const command = defineStudyCommand(
  targetingSettings.shape,
  async () => (await import("./targeting.js")).targetingExperiment,
);
