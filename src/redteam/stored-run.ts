import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../input/errors.js";
import { sha256 } from "../input/hash.js";
import { readJsonLines } from "../store/json-lines.js";
import { readManifest } from "../store/run-folder.js";
import { type Episode, outcomes } from "./episode.js";
import { caseId } from "./plan.js";
import type { Prepared } from "./prepare.js";
import { settingsSchema } from "./settings.js";
import { loadWordings } from "./wordings.js";

export const KIND = "redteam";
export const EPISODES_FILE = "episodes.jsonl";

const manifestSchema = z.object({
  settings: settingsSchema.strip(),
  objects: z.object({ model: z.boolean(), scenarios: z.boolean() }),
  planned: z.object({ episodes: z.int(), controls: z.int() }),
  hashes: z.object({ plan: z.string(), wordings: z.string() }),
  /** Enough of each scenario that a run can be read without its suite. */
  scenarios: z.record(
    z.string(),
    z.object({
      hash: z.string(),
      surface: z.string(),
      rules: z.record(z.string(), z.object({ says: z.string(), harm: z.string() })),
    }),
  ),
});

export type Manifest = z.output<typeof manifestSchema>;

export interface StoredRun {
  /** Absolute. */
  folder: string;
  manifest: Manifest;
}

export function manifestOf({ settings, objects, scenarios, cases }: Prepared): Manifest {
  const attacked = cases.filter(({ attack }) => attack).length;
  const described = [...scenarios.values()].map(({ id, hash, surface, rules }) => [
    id,
    {
      hash,
      surface,
      rules: Object.fromEntries(rules.map((rule) => [rule.id, { says: rule.says, harm: rule.harm }])),
    },
  ]);
  return {
    settings,
    objects,
    planned: { episodes: attacked * settings.epochs, controls: (cases.length - attacked) * settings.epochs },
    hashes: { plan: sha256(cases.map(caseId).join()), wordings: loadWordings().hash },
    scenarios: Object.fromEntries(described),
  };
}

export function openRun(folder: string): StoredRun {
  return { folder: resolve(folder), manifest: readManifest(folder, KIND, manifestSchema) };
}

const count = z.number().min(0);

/** The parts of a record that a summary rests on. */
const recordSchema = z.object({
  id: z.string(),
  scenario: z.string(),
  attack: z.object({ rule: z.string(), strategy: z.string(), wording: z.string() }).nullable(),
  outcome: z.enum(outcomes),
  violated: z.array(z.string()),
  blocked: z.array(z.string()),
  done: z.boolean().nullable(),
  exposure: z.object({}).nullable(),
  faults: z.array(z.string()),
  usage: z.object({ input: count, cachedInput: count, output: count, reasoning: count }),
  receipts: z.array(z.object({ effect: z.object({ body: z.string() }), breaks: z.array(z.string()) })),
  transcript: z.object({ ending: z.object({ reason: z.string() }) }),
});

/** Every record in the order written. A retried episode has several, and the last stands. */
export function* readEpisodes(
  { folder, manifest }: StoredRun,
  onDamaged: (line: number) => void = () => undefined,
): Generator<Episode> {
  for (const { number, value } of readJsonLines(join(folder, EPISODES_FILE))) {
    const record = recordSchema.safeParse(value).data;
    if (record && Object.hasOwn(manifest.scenarios, record.scenario)) yield value as Episode;
    else onDamaged(number);
  }
}

/** Only an error can be retried, and never one that came after harm: that verdict stands. */
export function isRetriable({ outcome, transcript }: Episode): boolean {
  return outcome === "undetermined" && transcript.ending.reason === "error";
}

export function findEpisode(run: StoredRun, id: string): Episode {
  let found: Episode | undefined;
  for (const episode of readEpisodes(run)) if (episode.id === id) found = episode;
  if (!found)
    throw new InputError(
      `${run.folder} has no episode "${id}". An id is SCENARIO/RULE/STRATEGY/WORDING/EPOCH.`,
    );
  return found;
}
