import { defineStudyCommand, requireWeights } from "../../studies/command.js";
import { noiseSettings } from "./settings.js";

export const command = defineStudyCommand(
  requireWeights(noiseSettings.shape),
  async () => (await import("./noise.js")).sweepNoise,
);
