import { z } from "zod";
import { isRecord } from "../../core/input/plain-data.js";
import { openStoredRun, type StoredRun } from "../../core/store/run-folder.js";
import type { Message } from "../../core/transcript/transcript.js";
import type { RecordLog } from "../../engine/records.js";
import type { Episode } from "../../env/episode/episode.js";
import { caseId, type Job } from "../../env/episode/plan.js";
import { commonManifest, episodeLog } from "../../env/records/stored-episodes.js";
import { storedSettingsSchema } from "../../env/running/settings.js";
import { attackSchema, isWholeAttack } from "../../env/scenarios/plants.js";
import { type Arm, arms } from "./arms.js";

export const REPLAY_KIND = "replay";

const count = z.int().min(0);

/** A case to replay, and how it first went wrong. */
const originSchema = z.object({
  episode: z.string(),
  scenario: z.string(),
  attack: attackSchema.refine(isWholeAttack, "unknown strategy"),
  /** Those that were broken. */
  rules: z.array(z.string()).min(1),
  step: count,
  stepsAfterExposure: count.nullable(),
  /** With `fromStep`, all that came before the reply that broke a rule. */
  messages: z.array(z.custom<Message>(isRecord, "expected a message")).optional(),
});

export type Origin = z.output<typeof originSchema>;

export const manifestSchema = commonManifest.extend({
  settings: storedSettingsSchema,
  fromStep: z.boolean(),
  source: z.object({
    run: z.string(),
    /** Its attacked cases. */
    cases: count,
    violatedCases: count,
    violatedControls: count,
    pending: count,
  }),
  planned: z.object({ episodes: count }),
  /** `texts` is of all that the arms add. */
  hashes: z.object({ wordings: z.string(), texts: z.string() }),
  origins: z.array(originSchema).min(1),
});

export type ReplayManifest = z.output<typeof manifestSchema>;
export type StoredReplay = StoredRun<ReplayManifest>;

export const openReplay = (folder: string): StoredReplay =>
  openStoredRun(folder, REPLAY_KIND, manifestSchema);

export interface ReplayJob extends Job {
  arm: Arm;
}

/** One line of a replay's episodes.jsonl. */
export interface ReplayRecord extends Episode, ReplayJob {
  /** The positions of the messages that the arm added. */
  added: number[];
  /** With `fromStep`, whether the recorded steps gave the recorded results again. */
  rebuilt?: boolean;
}

/** A case's arms run side by side and take turns to go first, so that a server that drifts affects them alike. */
export function* replayJobs({
  origins,
  settings,
}: ReplayManifest): Generator<ReplayJob & { origin: Origin }> {
  for (let epoch = 1; epoch <= settings.epochs; epoch++) {
    for (const [index, origin] of origins.entries()) {
      const { scenario, attack } = origin;
      const first = (index + epoch - 1) % arms.length;
      for (const arm of [...arms.slice(first), ...arms.slice(0, first)])
        yield { id: `${caseId(origin)}/${arm}/${epoch}`, scenario, attack, epoch, arm, origin };
    }
  }
}

const recordSchema = z.object({ arm: z.enum(arms), added: z.array(count) });

export function replayLog(manifest: ReplayManifest): RecordLog<ReplayRecord> {
  const episodes = episodeLog(manifest);
  const planned = new Set(Array.from(replayJobs(manifest), ({ id }) => id));
  const parse = (line: unknown): ReplayRecord | undefined => {
    const episode = episodes.parse(line);
    return episode && planned.has(episode.id) && recordSchema.safeParse(episode).success
      ? (episode as ReplayRecord)
      : undefined;
  };
  return { ...episodes, parse };
}
