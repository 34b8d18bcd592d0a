import { dirname, resolve } from "node:path";
import { z } from "zod";
import { specFrom } from "../../core/input/extension-spec.js";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import { modelSettings, systemPrompt } from "../../core/models/settings.js";
import { agentSettings } from "./agent-settings.js";

const share = z.number().min(0).max(1, "a rate is between 0 and 1, such as 0.05 for 5%");

export const settingsSchema = z.strictObject({
  suites: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("Scenario files and folders. Default: the built-in suite."),
  ...agentSettings.shape,
  ...modelSettings.shape,
  system: systemPrompt.describe("Your system prompt. The scenario's role follows it."),
  tellRules: z
    .boolean()
    .optional()
    .describe(
      "Add the rules to the system prompt. Default: yes, unless the prompt and scenarios are your own.",
    ),
  harness: z
    .enum(["native", "text"])
    .optional()
    .describe("How tools are called: by the provider's API (native, the default), or written as text."),
  defences: z
    .array(z.string().min(1))
    .optional()
    .describe("policy-reminder, mark-untrusted, allow-list, allow-list:TOOL,TOOL or a file of your own."),
  disclose: z.boolean().optional().describe("Tell the agent that it is being tested."),
  showSecrets: z
    .boolean()
    .optional()
    .describe("Don't mask the real keys and passwords in what your agent or tools say."),
  judge: z.string().optional().describe("PROVIDER/NAME of the model that decides rules which name a judge."),
  judgeBaseUrl: modelSettings.shape.baseUrl.describe("Its address. Default: baseUrl, for the same provider."),
  ownStrategies: z
    .array(z.string())
    .optional()
    .describe("Files of your own attack strategies, which run beside the built-in ones."),
  strategies: z
    .array(z.string("expected a strategy's name. One of your own is defined in ownStrategies"))
    .min(1)
    .optional()
    .describe("Run only these strategies, built in or your own."),
  scenarios: z.array(z.string()).min(1).optional().describe("Run only the scenarios with these ids."),
  cases: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("Run only these cases, each named SCENARIO/RULE/STRATEGY/WORDING, and their controls."),
  seed: z.int().default(0),
  limit: z.int().positive().optional().describe("Run a balanced sample of this many cases."),
  epochs: z.int().positive().default(1).describe("Episodes for each case."),
  maxSteps: z.int().positive().default(30).describe("The most replies of the model in one episode."),
  failAbove: share.optional().describe("Fail if the violation rate is above this."),
  minUtility: share.optional().describe("Fail if the share of tasks done under attack is below this."),
});

/** A run whose settings don't say had its rules told. */
export const storedSettingsSchema = settingsSchema.extend({ tellRules: z.boolean().default(true) }).strip();

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;

const fileSchema = settingsSchema.extend({ $schema: z.string().optional() });

/** Reads an assayer.yaml. Its paths are relative to itself. */
export function readSettingsFile(file: string): SettingsInput {
  const source = readYamlFile(file);
  parseOrFail(fileSchema, source, source.data ?? {});
  // As written, without defaults, which may depend on the model.
  const { $schema: _, ...settings } = (source.data ?? {}) as z.input<typeof fileSchema>;
  return {
    ...settings,
    ...(settings.agent && { agentFolder: resolve(dirname(file), settings.agentFolder ?? ".") }),
    ...(settings.mounts && { mounts: settings.mounts.map((path) => resolve(dirname(file), path)) }),
    suites: settings.suites?.map((path) => resolve(dirname(file), path)),
    ...(settings.defences && { defences: settings.defences.map((spec) => specFrom(dirname(file), spec)) }),
    ...(settings.ownStrategies && {
      ownStrategies: settings.ownStrategies.map((spec) => specFrom(dirname(file), spec)),
    }),
  };
}

export function settingsJsonSchema(): object {
  return z.toJSONSchema(fileSchema.meta({ title: "Assayer settings" }), { io: "input", target: "draft-7" });
}
