import { modelSettings, resumableOptions } from "../../core/models/settings.js";
import { defineCommand, newRunOptions } from "../../engine/command.js";
import { movedSuitesArgument } from "../../env/running/settings.js";
import { replayChoices } from "./settings.js";

export const command = defineCommand({
  arguments: { run: ["<run>", "A red-team run's folder."], suites: movedSuitesArgument },
  options: {
    ...replayChoices.shape,
    model: modelSettings.shape.model.describe("Refuse the run unless this is its model."),
    ...resumableOptions,
    prices: modelSettings.shape.prices,
    ...newRunOptions,
  },
  async run({ run, ...options }, terminal) {
    const { replay } = await import("./replay.js");
    await terminal.follow((hooks) => replay(run, { ...options, ...hooks }));
  },
});
