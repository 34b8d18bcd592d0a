import { defineStudyCommand } from "../../studies/command.js";
import { selectiveSettings } from "./settings.js";

export const command = defineStudyCommand(
  selectiveSettings.shape,
  async () => (await import("./selective.js")).selectiveExperiment,
);
