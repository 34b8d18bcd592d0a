import { z } from "zod";
import { type ModelSettings, modelSettings, requiredModel } from "../../core/models/settings.js";
import { flag } from "../../core/options/annotate.js";
import { builtInServices } from "../../env/world/services/index.js";

const serviceNames = Object.keys(builtInServices);

export const generateSettings = z.strictObject({
  ...modelSettings.shape,
  model: requiredModel,
  services: flag(
    "--service <name,…>",
    z.array(z.enum(serviceNames)).min(1).default(serviceNames),
    "The services that drafts may use.",
  ),
  count: z.int().min(1).max(1000).default(5).describe("Drafts to ask for."),
  repairs: z.int().min(0).max(20).default(3).describe("Times that a draft may be sent back."),
  checkTimeout: flag("<seconds>", z.number().positive().max(3600).default(60), "For proving one draft."),
  out: flag("<dir>", z.string().min(1).default("generated"), "The folder for the scenarios."),
});

export type GenerateSettings = z.output<typeof generateSettings>;
export type GenerateSettingsInput = z.input<typeof generateSettings>;

const MAX_TOKENS_ON_A_BUDGET = 8192;

/** A budget can be kept only if a reply has a limit. */
export function limitReplies<Settings extends ModelSettings>(settings: Settings): Settings {
  const hasBudget = settings.tokenBudget ?? settings.maxCost;
  return hasBudget ? { ...settings, maxTokens: settings.maxTokens ?? MAX_TOKENS_ON_A_BUDGET } : settings;
}
