import { flag } from "../../core/options/annotate.js";
import { defineStudyCommand, requireWeights } from "../../studies/command.js";
import { lockingSettings, text } from "../../studies/settings.js";

const weak = flag("<model>", text, "The weaker model's weights, or a bench run of it.");

export const command = defineStudyCommand(
  { weak, ...requireWeights(lockingSettings.shape) },
  async () => (await import("./emulation.js")).emulationExperiment,
);
