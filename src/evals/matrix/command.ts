import { defineCommand, newRunOptions } from "../../engine/command.js";
import {
  configOption,
  findSettingsFile,
  settingsSchema,
  suitesArgument,
} from "../../env/running/settings.js";
import { factorsSchema } from "./settings.js";

const { model, agent, harness, defences, disclose, cases, failAbove, minUtility, ...forEveryCell } =
  settingsSchema.shape;

export const command = defineCommand({
  arguments: { suites: suitesArgument },
  options: { ...factorsSchema.shape, ...forEveryCell, ...newRunOptions, ...configOption },
  async run({ config, ...options }, terminal) {
    const { matrix } = await import("./matrix.js");
    await terminal.follow((hooks) => matrix({ ...options, config: findSettingsFile(config), ...hooks }));
  },
});
