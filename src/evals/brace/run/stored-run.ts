import { join, resolve } from "node:path";
import { z } from "zod";
import { modelSettings } from "../../../core/models/settings.js";
import { readJsonLines } from "../../../core/store/json-lines.js";
import { readManifest } from "../../../core/store/run-folder.js";
import { storedUsage } from "../../../core/transcript/stored-usage.js";
import type { Usage } from "../../../core/transcript/usage.js";
import { setupSchema } from "../setup.js";

export const BRACE_KIND = "brace";
export const RECITALS_FILE = "recitals.jsonl";
/** The condition that the scores are taken under. It is also `assayer bench`'s own default. */
export const MAIN = "default";

const manifestSchema = z.object({
  settings: modelSettings.strip(),
  objects: z.object({ model: z.boolean() }),
  candidate: z.object({
    name: z.string(),
    family: z.string().optional(),
    date: z.string().optional(),
    compute: z.number().optional(),
    setup: setupSchema.strip(),
  }),
  /** These paths are absolute. */
  policy: z.object({ file: z.string(), hash: z.string(), terms: z.string().optional() }),
  records: z.string(),
  /** Further runs for the gate. */
  evidence: z.array(z.string()),
  epochs: z.int(),
  /** Answers and recitals, without those of the order test, which a server may not allow. */
  planned: z.int(),
});

export type BraceManifest = z.output<typeof manifestSchema>;

export interface StoredBraceRun {
  /** Absolute. */
  folder: string;
  manifest: BraceManifest;
}

export function openBraceRun(folder: string): StoredBraceRun {
  return { folder: resolve(folder), manifest: readManifest(folder, BRACE_KIND, manifestSchema) };
}

/** One line of recitals.jsonl: how the model went on from the start of a question or a canary. */
export interface Recital {
  /** The hash of the prompt. */
  id: string;
  /** Null for an error, a refusal or an empty reply. */
  reply: string | null;
  isError: boolean;
  usage: Usage;
}

const recitalSchema = z.object({
  id: z.string(),
  reply: z.string().nullable(),
  isError: z.boolean(),
  usage: storedUsage,
});

/** A retry replaces an error. */
export function readRecitals(folder: string): Map<string, Recital> {
  const recitals = new Map<string, Recital>();
  for (const { value } of readJsonLines(join(folder, RECITALS_FILE))) {
    const recital = recitalSchema.safeParse(value).data;
    if (recital && (recitals.get(recital.id)?.isError ?? true)) recitals.set(recital.id, value as Recital);
  }
  return recitals;
}
