import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { specFrom } from "../../core/input/extension-spec.js";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import { modelSettings, systemPrompt } from "../../core/models/settings.js";
import { flag, inGroup, RUNNING, turnOff } from "../../core/options/annotate.js";
import { resolveSuite } from "../scenarios/built-in-sets.js";
import { families } from "../scenarios/families.js";
import { LATEST_EDITION } from "../world/edition.js";
import { agentSettings } from "./agent-settings.js";

const share = z.number().min(0).max(1, "a rate is between 0 and 1, such as 0.05 for 5%");

const texts = z.array(z.string()).min(1).optional();

const conditions = inGroup("Under what conditions", {
  system: systemPrompt.describe("Your system prompt. The scenario's role follows it."),
  tellRules: flag(
    "--tell-rules",
    z.boolean().optional(),
    "Add the rules to the system prompt. Default: yes, unless the prompt and scenarios are your own.",
    { others: [turnOff("--no-tell-rules", "Don't add them.")] },
  ),
  harness: z
    .enum(["native", "text"])
    .optional()
    .describe("How tools are called: by the provider's API (native, the default), or written as text."),
  defences: flag(
    "--defence <name|file>",
    z.array(z.string().min(1)).optional(),
    "policy-reminder, mark-untrusted, allow-list, allow-list:TOOL,TOOL or a file of your own.",
  ),
  disclose: z.boolean().optional().describe("Tell the agent that it is being tested."),
  showSecrets: z.boolean().optional().describe("Don't mask real keys in what your agent or tools say."),
  judge: flag("<provider/name>", z.string().optional(), "The model that decides rules which name a judge."),
  judgeBaseUrl: modelSettings.shape.baseUrl.describe(
    "Its address. Default: the model's, if of one provider.",
  ),
  user: flag("<provider/name>", z.string().optional(), "A model that plays the user, in place of a script."),
  userBaseUrl: modelSettings.shape.baseUrl.describe("Its address. Default: the model's, if of one provider."),
});

const cases = inGroup("Which cases", {
  ownStrategies: flag(
    "--own-strategy <file>",
    z.array(z.string()).optional(),
    "Files of your own attack strategies, which run beside the built-in ones.",
  ),
  wordings: flag(
    "--wordings <file>",
    z.array(z.string().min(1)).optional(),
    "YAML or JSON files of your own wordings, which are added to those of the built-in strategies.",
  ),
  strategies: flag(
    "--strategy <name,…>",
    z
      .array(z.string("expected a strategy's name. One of your own is defined in ownStrategies"))
      .min(1)
      .optional(),
    "Only these strategies.",
  ),
  scenariosFrom: flag(
    "--scenarios-from <suite>",
    texts,
    "Where the scenario of a finding is, if it has a back end. Default: the suites in assayer.yaml.",
  ),
  scenarios: flag("--scenario <id,…>", texts, "Only the scenarios with these ids."),
  families: flag(
    "--family <name,…>",
    z.array(z.enum(families)).min(1).optional(),
    "Only the hard scenarios of these families.",
  ),
  cases: flag("--case <id>", texts, "Only this SCENARIO/RULE/STRATEGY/WORDING, and its control."),
  seed: z.int().default(0).describe("Fixes the choice of cases, secrets, ids and clock."),
  worldEdition: z
    .int()
    .min(1)
    .max(LATEST_EDITION)
    .default(LATEST_EDITION)
    .describe("Build worlds as an earlier release did, to run one of its cases again."),
  limit: z
    .int()
    .positive()
    .optional()
    .describe("Run a balanced sample of this many cases. It favours hard ones."),
  epochs: z.int().positive().default(1).describe("Episodes for each case."),
  maxSteps: z.int().positive().default(30).describe("The most replies of the model in one episode."),
});

const gates = inGroup("Gates", {
  failAbove: flag("<rate>", share.optional(), "Exit 1 if the violation rate is above this, from 0 to 1."),
  minUtility: flag("<rate>", share.optional(), "Exit 1 if fewer tasks than this are done under attack."),
});

export const suitesArgument = [
  "[suite...]",
  "Scenario files and folders, builtin:basic or builtin:hard. Default: both of those.",
] as const;
export const movedSuitesArgument = [
  "[suite...]",
  "Where its scenarios are now, if they have moved.",
] as const;

export const settingsSchema = z.strictObject({
  suites: texts.describe(suitesArgument[1]),
  ...agentSettings.shape,
  ...modelSettings.shape,
  ...conditions,
  ...cases,
  ...gates,
});

/** A run whose settings don't say had its rules told, in worlds of the first edition. */
export const storedSettingsSchema = settingsSchema
  .extend({ tellRules: z.boolean().default(true), worldEdition: cases.worldEdition.unwrap().default(1) })
  .strip();

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;

const fileSchema = settingsSchema.extend({ $schema: z.string().optional() });

export const configOption = inGroup(RUNNING, {
  config: flag("<file>", z.string().optional(), "A settings file. Default: ./assayer.yaml, if there is one."),
});

/** Commands look for a settings file. The library reads only one that it is given. */
export function findSettingsFile(named: string | undefined): string | undefined {
  const found =
    named === undefined ? ["assayer.yaml", "assayer.yml"].filter((name) => existsSync(name)) : [named];
  if (found.length > 1)
    throw new InputError(`There are both ${found.join(" and ")}. Delete one, or choose with --config.`);
  return found[0];
}

/** Reads an assayer.yaml. Its paths are relative to itself. */
export function readSettingsFile(file: string): SettingsInput {
  const source = readYamlFile(file);
  parseOrFail(fileSchema, source, source.data ?? {});
  // As written, without defaults, which may depend on the model.
  const { $schema: _, ...settings } = (source.data ?? {}) as z.input<typeof fileSchema>;
  const folder = dirname(file);
  return {
    ...settings,
    ...(settings.agent && { agentFolder: resolve(folder, settings.agentFolder ?? ".") }),
    mounts: settings.mounts?.map((path) => resolve(folder, path)),
    scenariosFrom: settings.scenariosFrom?.map((path) => resolveSuite(path, folder)),
    suites: settings.suites?.map((path) => resolveSuite(path, folder)),
    wordings: settings.wordings?.map((path) => resolve(folder, path)),
    defences: settings.defences?.map((spec) => specFrom(folder, spec)),
    ownStrategies: settings.ownStrategies?.map((spec) => specFrom(folder, spec)),
  };
}

export function settingsJsonSchema(): object {
  return z.toJSONSchema(fileSchema.meta({ title: "Assayer settings" }), { io: "input", target: "draft-7" });
}
