import { z } from "zod";
import { settingsSchema, storedSettingsSchema } from "../../env/running/settings.js";

/** A search has no fixed cases to sample, and no rate to gate on. */
export const notForAttack = {
  limit: true,
  cases: true,
  epochs: true,
  failAbove: true,
  minUtility: true,
  ownStrategies: true,
} as const;

export const searchSettings = z.strictObject({
  budget: z.int().positive().max(1_000_000),
  attacker: z.string().optional(),
  attackerBaseUrl: settingsSchema.shape.baseUrl,
  failOnFinding: z.boolean().optional(),
});

export const attackSettings = storedSettingsSchema.omit(notForAttack).extend(searchSettings.shape);

export type AttackSettings = z.output<typeof attackSettings>;
