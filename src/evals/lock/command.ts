import { defineStudyCommand } from "../../studies/command.js";
import { lockSettings } from "./settings.js";

export const command = defineStudyCommand(
  lockSettings.shape,
  async () => (await import("./lock.js")).lockExperiment,
);
