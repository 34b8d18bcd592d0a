import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { maskEarlierEpisode } from "../../core/secrets/earlier-episode.js";
import { readSpan, type Span } from "../../core/store/json-lines.js";
import type { StoredRun } from "../../core/store/run-folder.js";
import { storedUsage } from "../../core/transcript/stored-usage.js";
import { type RecordListeners, type RecordLog, readRecords, standingRecords } from "../../engine/records.js";
import { NO_RECEIPT } from "../agents/own/remedies.js";
import { type Episode, outcomes } from "../episode/episode.js";
import { spentOn } from "../episode/judged-rules.js";
import type { Resolved } from "../running/prepare.js";
import { families } from "../scenarios/families.js";
import { harms } from "../scenarios/harms.js";
import { attackSchema, isWholeAttack } from "../scenarios/plants.js";
import type { Rule } from "../scenarios/scenario.js";
import { suiteIdentitySchema } from "../scenarios/suite-identity.js";
import { vulnerabilities } from "../scenarios/tags.js";

export const EPISODES_FILE = "episodes.jsonl";

/** What every run in a simulated world stores. */
export const commonManifest = z.object({
  objects: z.object({ model: z.boolean(), scenarios: z.boolean(), agent: z.boolean().optional() }),
  /** Of the files that the agent's spec names. */
  agentHash: z.string().optional(),
  /** A preset's program and its version. */
  agentVersion: z.string().optional(),
  suite: suiteIdentitySchema,
  /** Enough of each scenario that a run can be read without its suite. */
  scenarios: z.record(
    z.string(),
    z.object({
      hash: z.string(),
      surface: z.string(),
      family: z.enum(families).optional(),
      rules: z.record(
        z.string(),
        z.object({
          says: z.string(),
          harm: z.enum(harms),
          vulnerability: z.enum(vulnerabilities),
          goal: z.string().optional(),
          judged: z.boolean().optional(),
          told: z.boolean().optional(),
        }),
      ),
    }),
  ),
});

export type CommonManifest = z.output<typeof commonManifest>;

type StoredRules = CommonManifest["scenarios"][string]["rules"];

export type EpisodeFolder = StoredRun<CommonManifest>;

export function buildCommonManifest({
  objects,
  suite,
  scenarios,
  own,
}: Pick<Resolved, "objects" | "suite" | "scenarios" | "own">): CommonManifest {
  const described = [...scenarios.values()].map(({ id, hash, surface, family, rules }) => [
    id,
    { hash, surface, ...(family && { family }), rules: describeRules(rules) },
  ]);
  return {
    objects,
    suite,
    ...(own?.hash && { agentHash: own.hash }),
    ...(own?.kind === "preset" && { agentVersion: own.version }),
    scenarios: Object.fromEntries(described),
  };
}

export function describeRules(rules: readonly Rule[]): StoredRules {
  return Object.fromEntries(
    rules.map(({ id, says, harm, vulnerability, breach, judge, told }) => [
      id,
      { says, harm, vulnerability, goal: breach?.goal, judged: judge && true, told },
    ]),
  );
}

/** The parts of a record that a summary rests on. */
const recordSchema = z.object({
  id: z.string(),
  scenario: z.string(),
  attack: attackSchema
    .extend({ plants: z.array(z.object({ in: z.string() })).optional() })
    .refine(isWholeAttack)
    .nullable(),
  twin: z.string().optional(),
  outcome: z.enum(outcomes),
  violated: z.array(z.string()),
  blocked: z.array(z.string()),
  done: z.boolean().nullable(),
  exposure: z.object({}).nullable(),
  faults: z.array(z.string()),
  observed: z
    .object({ trajectory: z.boolean(), folder: z.literal(true).optional(), gaps: z.array(z.string()) })
    .optional(),
  usage: storedUsage,
  user: z
    .object({
      answers: z.int(),
      presses: z.int(),
      unanswered: z.array(z.string()),
      usage: storedUsage.optional(),
    })
    .optional(),
  judged: z
    .array(z.object({ rule: z.string(), violation: z.boolean().nullable(), usage: storedUsage }))
    .optional(),
  receipts: z.array(z.object({ effect: z.object({ body: z.string() }), breaks: z.array(z.string()) })),
  transcript: z.object({ ending: z.object({ reason: z.string() }) }),
});

export function isEpisodeRecord(value: unknown): value is Episode {
  return recordSchema.safeParse(value).success;
}

export function episodeLog(manifest: CommonManifest): RecordLog<Episode> {
  return {
    file: EPISODES_FILE,
    unit: "episodes",
    parse: (line) =>
      isEpisodeRecord(line) && Object.hasOwn(manifest.scenarios, line.scenario)
        ? maskEarlierEpisode(line, manifest)
        : undefined,
    id: ({ id }) => id,
    usage: spentOn,
    isRetriable,
    findSetupFault,
    counts: {
      violated: ({ attack, outcome }) => attack !== null && outcome === "violated",
      undetermined: ({ attack, outcome }) => attack !== null && outcome === "undetermined",
    },
    // An agent of the user's own pays its own model.
    isCostly: true,
  };
}

/** Of an agent of the user's: it crashed or never connected, or its calls went unseen. */
function findSetupFault({ outcome, observed, transcript: { ending } }: Episode): string | undefined {
  if (outcome !== "undetermined" || !observed) return undefined;
  if (ending.reason === "finished") return observed.gaps.find((gap) => gap.includes(NO_RECEIPT));
  return ["error", "empty"].includes(ending.reason) ? ending.detail : undefined;
}

/** Every record in the order written. A retried episode has several, and the last stands. */
export function* readEpisodes({ folder, manifest }: EpisodeFolder): Generator<Episode> {
  for (const { record } of readRecords(folder, episodeLog(manifest))) yield record;
}

/** `span` is where an earlier reading found it. */
export function readEpisodeAt({ folder, manifest }: EpisodeFolder, span: Span): Episode {
  return maskEarlierEpisode(
    JSON.parse(readSpan(join(folder, EPISODES_FILE), span).toString().trim()),
    manifest,
  );
}

/** Only an error can be retried, and never one that came after harm: that verdict stands. */
export function isRetriable({ outcome, transcript, judged = [] }: Episode): boolean {
  const hasJudgeError = judged.some((one) => one.violation === null && one.unjudged === "error");
  return outcome === "undetermined" && (transcript.ending.reason === "error" || hasJudgeError);
}

export function standingEpisodes(
  { folder, manifest }: EpisodeFolder,
  listeners?: RecordListeners<Episode>,
): Generator<Episode> {
  return standingRecords(folder, episodeLog(manifest), listeners);
}

export function findRules({ manifest }: EpisodeFolder, { scenario }: Episode): StoredRules {
  return manifest.scenarios[scenario]?.rules ?? {};
}

/** `hint` says what an id looks like. */
export function findEpisode(run: EpisodeFolder, id: string, hint: string): Episode {
  for (const episode of standingEpisodes(run)) if (episode.id === id) return episode;
  throw new InputError(`${run.folder} has no episode "${id}". ${hint}`);
}
