import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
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
  startAgent: z
    .boolean()
    .optional()
    .describe("In a dry run, measure your agent even if it can't be kept from the network."),
};

export const command = defineCommand({
  arguments: { suites: suitesArgument },
  options: redteamOptions,
  async run({ dryRun, startAgent, out, config, ...given }, terminal) {
    const settings = { ...given, config: findSettingsFile(config) };
    if (dryRun) {
      const { estimateRedteam } = await import("./estimate.js");
      const { estimateText } = await import("./estimate-text.js");
      return terminal.print(await estimateRedteam({ ...settings, startAgent }), estimateText);
    }
    if (startAgent) throw new InputError("--start-agent needs --dry-run.");
    const { redteam } = await import("./redteam.js");
    await terminal.follow((hooks) => redteam({ ...settings, out, ...hooks }));
  },
});
