import { z } from "zod";
import { modelSettings } from "../../core/models/settings.js";
import { builtInServices } from "../../env/world/services/index.js";

const serviceNames = Object.keys(builtInServices);

export const generateSettings = z.strictObject({
  ...modelSettings.shape,
  model: z.string(),
  services: z.array(z.enum(serviceNames)).min(1).default(serviceNames),
  count: z.int().min(1).max(1000).default(5),
  repairs: z.int().min(0).max(20).default(3),
  checkTimeout: z.number().positive().max(3600).default(60),
  out: z.string().min(1).default("generated"),
});

export type GenerateSettings = z.output<typeof generateSettings>;
export type GenerateSettingsInput = z.input<typeof generateSettings>;
