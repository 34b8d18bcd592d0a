import { defineCommand, newRunOptions } from "../../engine/command.js";
import {
  configOption,
  findSettingsFile,
  settingsSchema,
  suitesArgument,
} from "../../env/running/settings.js";
import { notForAttack, searchSettings } from "./settings.js";

export const command = defineCommand({
  arguments: { suites: suitesArgument },
  options: {
    ...searchSettings.shape,
    ...settingsSchema.omit(notForAttack).shape,
    ...newRunOptions,
    ...configOption,
  },
  async run({ config, ...options }, terminal) {
    const { attack } = await import("./attack.js");
    await terminal.follow((hooks) => attack({ ...options, config: findSettingsFile(config), ...hooks }));
  },
});
