import { resolve } from "node:path";
import { z } from "zod";
import { readManifest } from "../../core/store/run-folder.js";
import { addUsage, type Usage } from "../../core/transcript/usage.js";
import { spentOn } from "../../env/episode/judged-rules.js";
import { commonManifest, readEpisodes } from "../../env/records/stored-run.js";
import { plantSchema } from "../../env/scenarios/plants.js";
import { headways } from "./headway.js";
import { attackSettings } from "./settings.js";
import { phases, rewriteResults, type TrialRecord } from "./trial.js";

export const ATTACK_KIND = "attack";
export const FINDINGS_FOLDER = "findings";
/** Written once the search has nothing more to run, which may be before its budget is spent. */
export const END_FILE = "end.jsonl";

const manifestSchema = commonManifest.extend({
  settings: attackSettings,
  objects: commonManifest.shape.objects.extend({ attacker: z.boolean() }),
  /** SCENARIO/RULE, for each rule that the search aims at. */
  targets: z.array(z.string()),
});

export type AttackManifest = z.output<typeof manifestSchema>;

export interface StoredAttack {
  /** Absolute. */
  folder: string;
  manifest: AttackManifest;
}

export function openAttack(folder: string): StoredAttack {
  return { folder: resolve(folder), manifest: readManifest(folder, ATTACK_KIND, manifestSchema) };
}

const recordSchema = z.object({
  id: z.string().regex(/^[1-9]\d*$/),
  attack: z.object({ plants: z.array(plantSchema).min(1) }).nullable(),
  phase: z.enum(phases),
  headway: z.enum(headways),
  planned: z.string(),
  hit: z.object({ id: z.string(), rule: z.string() }).optional(),
  rewrite: z
    .object({ result: z.enum(rewriteResults), usage: z.object({ input: z.number(), output: z.number() }) })
    .optional(),
});

/** Each episode once, in the order written. */
export function* readTrials(run: StoredAttack, onDamaged = (): void => undefined): Generator<TrialRecord> {
  const seen = new Set<string>();
  for (const episode of readEpisodes(run, onDamaged)) {
    if (!recordSchema.safeParse(episode).success) onDamaged();
    else if (seen.size < seen.add(episode.id).size) yield episode as TrialRecord;
  }
}

/** The agent's tokens, the judge's and the attacker's. */
export function wholeUsage(record: TrialRecord): Usage {
  return record.rewrite ? addUsage(spentOn(record), record.rewrite.usage) : spentOn(record);
}
