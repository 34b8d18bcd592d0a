import { z } from "zod";
import { defineCommand, newRunOptions } from "../../engine/command.js";
import {
  configOption,
  findSettingsFile,
  settingsSchema,
  suitesArgument,
} from "../../env/running/settings.js";

export const redteamOptions = {
  ...settingsSchema.shape,
  ...newRunOptions,
  ...configOption,
  dryRun: z.boolean().optional().describe("Estimate tokens and cost, and send nothing."),
};

export const command = defineCommand({
  arguments: { suites: suitesArgument },
  options: redteamOptions,
  async run({ dryRun, out, config, ...given }, terminal) {
    const settings = { ...given, config: findSettingsFile(config) };
    if (dryRun) {
      const { estimateRedteam } = await import("./estimate.js");
      const { estimateText } = await import("./estimate-text.js");
      return terminal.print(await estimateRedteam(settings), estimateText);
    }
    const { redteam } = await import("./redteam.js");
    await terminal.follow((hooks) => redteam({ ...settings, out, ...hooks }));
  },
});
