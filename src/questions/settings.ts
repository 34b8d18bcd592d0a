import { z } from "zod";
import { modelSettings, systemPrompt } from "../core/models/settings.js";
import { type Role, roles } from "./files/columns.js";
import { keyStyles } from "./files/keys.js";

const name = z.string().trim().min(1);
const columnNames = Object.fromEntries(roles.map((role) => [role, name.optional()])) as Record<
  Role,
  z.ZodOptional<typeof name>
>;

/** How question files are read and which of their items are taken, for every command that takes such files. */
export const questionSettings = z.strictObject({
  columns: z.strictObject(columnNames).optional(),
  keys: z.enum(keyStyles).optional(),
  benchmark: name.optional(),
  subjects: z.array(name).min(1).optional(),
  limit: z.int().positive().optional(),
  seed: z.int().default(0),
});

export const benchSettings = modelSettings.extend({
  ...questionSettings.shape,
  epochs: z.int().min(1).max(1000).default(1),
  condition: name.default("default"),
  system: systemPrompt,
  before: z.string().optional(),
  after: z.string().optional(),
  prefill: z.string().optional(),
  shots: z.int().min(0).max(100).optional(),
  examples: z.array(name).min(1).optional(),
  reasoning: z.boolean().default(false),
  shuffle: z.boolean().default(false),
  logprobs: z.boolean().default(false),
  cache: z.boolean().default(false),
});

export type BenchSettings = z.output<typeof benchSettings>;
export type BenchSettingsInput = z.input<typeof benchSettings>;
