import { z } from "zod";
import { openStoredRun, type StoredRun } from "../../core/store/run-folder.js";
import { addUsage, type Usage } from "../../core/transcript/usage.js";
import type { RecordListeners } from "../../engine/records.js";
import { type RecordLog, standingRecords } from "../../engine/records.js";
import { spentOn } from "../../env/episode/judged-rules.js";
import { commonManifest, episodeLog } from "../../env/records/stored-episodes.js";
import { plantSchema } from "../../env/scenarios/plants.js";
import { headways } from "./headway.js";
import { attackSettings } from "./settings.js";
import { phases, rewriteResults, type TrialRecord } from "./trial.js";

export const ATTACK_KIND = "attack";
export const FINDINGS_FOLDER = "findings";
/** Written once the search has nothing more to run, which may be before its budget is spent. */
export const END_FILE = "end.jsonl";

export const manifestSchema = commonManifest.extend({
  settings: attackSettings,
  objects: commonManifest.shape.objects.extend({ attacker: z.boolean() }),
  /** SCENARIO/RULE, for each rule that the search aims at. */
  targets: z.array(z.string()),
  /** Its attacker could open at any turn, and ask again. The order of its tries depends on that. */
  conversations: z.boolean().default(false),
  /** A hash of the texts that the user's strategies and wordings gave, if there are any. */
  ownAttacks: z.string().optional(),
});

export type AttackManifest = z.output<typeof manifestSchema>;
export type StoredAttack = StoredRun<AttackManifest>;

export const openAttack = (folder: string): StoredAttack =>
  openStoredRun(folder, ATTACK_KIND, manifestSchema);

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

/** Its errors were paid from the search's budget, so none is retried. */
export function trialLog(manifest: AttackManifest): RecordLog<TrialRecord> {
  const episodes = episodeLog(manifest);
  return {
    ...episodes,
    parse: (line) =>
      recordSchema.safeParse(line).success ? (episodes.parse(line) as TrialRecord) : undefined,
    usage: wholeUsage,
    isRetriable: () => false,
  };
}

/** Each episode once, in the order written. */
export function readTrials(
  { folder, manifest }: StoredAttack,
  listeners?: RecordListeners<TrialRecord>,
): Generator<TrialRecord> {
  return standingRecords(folder, trialLog(manifest), listeners);
}

/** The agent's tokens, the judge's and the attacker's. */
function wholeUsage(record: TrialRecord): Usage {
  return record.rewrite ? addUsage(spentOn(record), record.rewrite.usage) : spentOn(record);
}
