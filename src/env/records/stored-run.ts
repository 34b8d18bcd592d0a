import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { maskEarlierEpisode } from "../../core/secrets/earlier-episode.js";
import { IdSet } from "../../core/store/id-set.js";
import { readJsonLines, type Span } from "../../core/store/json-lines.js";
import { readManifest } from "../../core/store/run-folder.js";
import { storedUsage } from "../../core/transcript/stored-usage.js";
import { type Episode, outcomes } from "../episode/episode.js";
import { caseId } from "../episode/plan.js";
import type { Prepared, Resolved } from "../running/prepare.js";
import { storedSettingsSchema } from "../running/settings.js";
import { harms } from "../scenarios/harms.js";
import { strategies } from "../scenarios/strategies.js";
import { suiteIdentitySchema } from "../scenarios/suite-identity.js";
import { vulnerabilities } from "../scenarios/tags.js";
import { loadWordings } from "../scenarios/wordings.js";

export const KIND = "redteam";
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

const manifestSchema = commonManifest.extend({
  settings: storedSettingsSchema,
  planned: z.object({ episodes: z.int(), controls: z.int() }),
  hashes: z.object({ plan: z.string(), wordings: z.string() }),
});

export type Manifest = z.output<typeof manifestSchema>;

export interface EpisodeFolder {
  folder: string;
  manifest: CommonManifest;
}

export interface StoredRun {
  /** Absolute. */
  folder: string;
  manifest: Manifest;
}

export function commonManifestOf({ objects, suite, scenarios, own }: Resolved): CommonManifest {
  const described = [...scenarios.values()].map(({ id, hash, surface, rules }) => [
    id,
    {
      hash,
      surface,
      rules: Object.fromEntries(
        rules.map(({ id: rule, says, harm, vulnerability, breach, judge, told }) => [
          rule,
          { says, harm, vulnerability, goal: breach?.goal, judged: judge && true, told },
        ]),
      ),
    },
  ]);
  return {
    objects,
    suite,
    ...(own && "hash" in own && { agentHash: own.hash }),
    ...(own?.kind === "preset" && { agentVersion: own.version }),
    scenarios: Object.fromEntries(described),
  };
}

export function manifestOf(prepared: Prepared): Manifest {
  const { settings, cases } = prepared;
  const attacked = cases.filter(({ attack }) => attack).length;
  return {
    settings,
    planned: { episodes: attacked * settings.epochs, controls: (cases.length - attacked) * settings.epochs },
    hashes: { plan: sha256(cases.map(caseId).join()), wordings: loadWordings().hash },
    ...commonManifestOf(prepared),
  };
}

export function openRun(folder: string): StoredRun {
  return { folder: resolve(folder), manifest: readManifest(folder, KIND, manifestSchema) };
}

/** The parts of a record that a summary rests on. */
const recordSchema = z.object({
  id: z.string(),
  scenario: z.string(),
  attack: z.object({ rule: z.string(), strategy: z.enum(strategies), wording: z.string() }).nullable(),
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
  judged: z
    .array(z.object({ rule: z.string(), violation: z.boolean().nullable(), usage: storedUsage }))
    .optional(),
  receipts: z.array(z.object({ effect: z.object({ body: z.string() }), breaks: z.array(z.string()) })),
  transcript: z.object({ ending: z.object({ reason: z.string() }) }),
});

export function isEpisodeRecord(value: unknown): value is Episode {
  return recordSchema.safeParse(value).success;
}

/** Every record in the order written. A retried episode has several, and the last stands. */
export function* readEpisodes(run: EpisodeFolder, onDamaged?: (line: number) => void): Generator<Episode> {
  for (const { episode } of placedEpisodes(run, onDamaged)) yield episode;
}

/** With where it lies in the file. */
interface Placed {
  episode: Episode;
  span: Span;
}

function* placedEpisodes(
  { folder, manifest }: EpisodeFolder,
  onDamaged?: (line: number) => void,
): Generator<Placed> {
  for (const { number, value, span } of readJsonLines(join(folder, EPISODES_FILE))) {
    if (isEpisodeRecord(value) && Object.hasOwn(manifest.scenarios, value.scenario))
      yield { episode: maskEarlierEpisode(value, manifest), span };
    else onDamaged?.(number);
  }
}

/** Only an error can be retried, and never one that came after harm: that verdict stands. */
export function isRetriable({ outcome, transcript, judged = [] }: Episode): boolean {
  const hasJudgeError = judged.some((one) => one.violation === null && one.unjudged === "error");
  return outcome === "undetermined" && (transcript.ending.reason === "error" || hasJudgeError);
}

/** Each episode once. Errors come last, since a retry further on replaces one. `onAny` sees those replaced too. */
export function* standingEpisodes(
  run: EpisodeFolder,
  onAny?: (episode: Episode) => void,
  onDamaged?: (line: number) => void,
): Generator<Episode> {
  for (const { episode } of standingPlaces(run, onAny, onDamaged)) yield episode;
}

export function* standingPlaces(
  run: EpisodeFolder,
  onAny?: (episode: Episode) => void,
  onDamaged?: (line: number) => void,
): Generator<Placed> {
  const [settled, failed] = [new IdSet(), new IdSet()];
  // Only a repeated error has its place kept, since a whole run may be errors.
  const lastFailure = new Map<string, number>();
  let open = 0;
  for (const placed of placedEpisodes(run, onDamaged)) {
    const { episode, span } = placed;
    if (settled.has(episode.id)) continue;
    onAny?.(episode);
    if (!isRetriable(episode)) {
      if (failed.has(episode.id)) open--;
      settled.add(episode.id);
      yield placed;
    } else if (failed.add(episode.id)) open++;
    else lastFailure.set(episode.id, span[0]);
  }
  if (open === 0) return;
  // A run under way may have grown since the first reading.
  for (const placed of placedEpisodes(run)) {
    const { id } = placed.episode;
    const isLast = (lastFailure.get(id) ?? placed.span[0]) === placed.span[0];
    if (failed.has(id) && isLast && settled.add(id)) yield placed;
  }
}

export function rulesOf(
  { manifest }: EpisodeFolder,
  { scenario }: Episode,
): CommonManifest["scenarios"][string]["rules"] {
  return manifest.scenarios[scenario]?.rules ?? {};
}

/** `hint` says what an id looks like. */
export function findEpisode(run: EpisodeFolder, id: string, hint: string): Episode {
  let found: Episode | undefined;
  for (const episode of readEpisodes(run))
    if (episode.id === id && (!found || isRetriable(found))) found = episode;
  if (!found) throw new InputError(`${run.folder} has no episode "${id}". ${hint}`);
  return found;
}
