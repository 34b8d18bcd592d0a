import { defineStudyCommand } from "../../studies/command.js";
import { probeSettings } from "./settings.js";

export const command = defineStudyCommand(
  probeSettings.shape,
  async () => (await import("./probe.js")).probeSandbagging,
);
