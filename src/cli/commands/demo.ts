import { defineCommand } from "../../engine/command.js";
import { findSettingsFile, suitesArgument } from "../../env/running/settings.js";
import { command as redteam, redteamOptions } from "../../evals/redteam/command.js";

// Enough for every family. With a control for each, it is few enough for a model on a laptop.
const MODEL_SAMPLE = 30;

const demo = defineCommand({
  arguments: { suites: suitesArgument },
  options: redteamOptions,
  async run({ dryRun, ...given }, terminal) {
    if (dryRun) return redteam.run({ limit: MODEL_SAMPLE, dryRun, ...given } as never, terminal);
    const { demoModel, demoScripts } = await import("./run-demo.js");
    const options = { ...given, config: findSettingsFile(given.config) };
    if (!(options.model ?? options.agent)) return demoScripts(options, terminal);
    if (options.limit === undefined)
      process.stderr.write(`A sample of ${MODEL_SAMPLE} cases. \`assayer redteam\` runs them all.\n`);
    await demoModel({ limit: MODEL_SAMPLE, ...options }, terminal);
  },
});

export const commands = { demo };
