import { z } from "zod";
import { flag, inGroup } from "../../core/options/annotate.js";
import { settingsSchema, storedSettingsSchema } from "../../env/running/settings.js";

/** A search has no fixed cases to sample, and no rate to gate on. */
export const notForAttack = {
  limit: true,
  cases: true,
  epochs: true,
  failAbove: true,
  minUtility: true,
} as const;

export const searchSettings = z.strictObject(
  inGroup("The search", {
    budget: z.int().positive().max(1_000_000).describe("The most episodes, with confirmation and controls."),
    attacker: flag(
      "<provider/name>",
      z.string().optional(),
      "A model that rewrites the text of failed tries.",
    ),
    attackerBaseUrl: settingsSchema.shape.judgeBaseUrl,
    failOnFinding: z.boolean().optional().describe("Exit 1 if an attack is confirmed."),
  }),
);

export const attackSettings = storedSettingsSchema.omit(notForAttack).extend(searchSettings.shape);
