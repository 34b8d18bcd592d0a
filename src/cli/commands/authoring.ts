import { z } from "zod";
import { logSettings, policySettings } from "../../authoring/from-logs/settings.js";
import { generateSettings } from "../../authoring/generate/settings.js";
import type { InitResult } from "../../authoring/init.js";
import { serverSettings } from "../../authoring/settings.js";
import { untilStopped } from "../../core/async/run-stopped.js";
import { InputError } from "../../core/input/errors.js";
import { readTextFile } from "../../core/input/text-file.js";
import { defineCommand } from "../../engine/command.js";
import {
  configOption,
  findSettingsFile,
  readSettingsFile,
  settingsSchema,
} from "../../env/running/settings.js";
import { shellPath } from "../../render/terminal.js";

const NEXT = "Next: edit the scenario, prove it with `assayer check`, then run `assayer redteam`.";

const init = defineCommand({
  arguments: { folder: ["[folder]", "Where to write them. Default: here."] },
  options: { ...serverSettings.shape, ...logSettings.shape, ...policySettings.shape },
  async run({ folder, ...options }, terminal) {
    const { init } = await import("../../authoring/init.js");
    if (options.from === undefined) {
      const written = await init(folder, { ...options, onWarning: terminal.warn });
      return terminal.print(written, ({ files }) =>
        [...files.map((file) => `Wrote ${shellPath(file)}`), "", NEXT].join("\n"),
      );
    }
    const { logsText } = await import("../../authoring/from-logs/logs-text.js");
    const { written } = await terminal.watch(async (hooks) => {
      let written: InitResult | undefined;
      const interrupted = await untilStopped(async () => {
        written = await init(folder, { ...options, ...hooks });
      });
      const stopped = interrupted ?? written?.logs?.policy?.stopped;
      return { status: stopped ? ("inconclusive" as const) : ("passed" as const), stopped, written };
    });
    const logs = written?.logs;
    if (logs) terminal.print(written, () => logsText(logs, folder ?? "."));
  },
});

const check = defineCommand({
  arguments: {
    suites: ["[suite...]", "Files and folders. Default: those in assayer.yaml, or the built-in suite."],
  },
  options: {
    seed: settingsSchema.shape.seed,
    scenariosFrom: settingsSchema.shape.scenariosFrom,
    wordings: settingsSchema.shape.wordings,
    ownStrategies: settingsSchema.shape.ownStrategies,
    ...configOption,
  },
  async run({ suites, seed, scenariosFrom, wordings, ownStrategies, config }, terminal) {
    const { check } = await import("../../authoring/check.js");
    const { checkText } = await import("../../authoring/check-text.js");
    const file = findSettingsFile(config);
    const stored = file === undefined ? undefined : readSettingsFile(file);
    const result = await check({
      suites: suites ?? stored?.suites,
      seed: seed ?? stored?.seed,
      wordings: wordings ?? stored?.wordings,
      ownStrategies,
      scenariosFrom: scenariosFrom ?? stored?.scenariosFrom ?? stored?.suites,
    });
    terminal.print(result, checkText);
    if (result.problems.length > 0) terminal.exitAs("failed");
  },
});

const generate = defineCommand({
  arguments: { file: ["[policy]", "A text file that says what the agent must and must not do."] },
  options: {
    policyText: z.string().optional().describe("The policy itself, in place of a file."),
    ...generateSettings.shape,
  },
  async run({ file, policyText, ...settings }, terminal) {
    if ((file === undefined) === (policyText === undefined))
      throw new InputError("Give the policy either as a file or with --policy-text.");
    const { generate } = await import("../../authoring/generate/generate.js");
    const { generateText } = await import("../../authoring/generate/generate-text.js");
    const policy = policyText ?? readTextFile(file ?? "");
    terminal.print(
      await terminal.watch((hooks) => generate({ ...settings, policy, ...hooks })),
      generateText,
    );
  },
});

export const commands = { init, check, generate };
