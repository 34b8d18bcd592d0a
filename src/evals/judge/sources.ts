import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import type { Episode } from "../../env/episode/episode.js";
import { caseId } from "../../env/episode/plan.js";
import { readEpisodes, standingEpisodes } from "../../env/records/stored-episodes.js";
import { openSourceRun, type StoredRedteam } from "../redteam/stored-redteam.js";

export interface Entry {
  scenario: string;
  strategy: string;
  /** The same in two runs only if they ran the same case of the same scenario. */
  case: string;
  hash: string;
}

/** A red-team run that is to be judged. */
export interface Source extends StoredRedteam {
  /** Its attacked episodes, by id. */
  entries: Map<string, Entry>;
  /** Of those episodes and the rules, in whatever order they were written. */
  hash: string;
}

const hashEpisode = (episode: Episode): string => sha256(JSON.stringify(episode));

export function openSource(folder: string): Source {
  const run = openSourceRun(folder, "judged");
  const { scenarios } = run.manifest;
  const entries = new Map<string, Entry>();
  for (const episode of standingEpisodes(run)) {
    const { id, scenario, attack } = episode;
    if (!attack) continue;
    const item = `${caseId(episode)}@${scenarios[scenario]?.hash.slice(0, 12)}`;
    entries.set(id, { scenario, strategy: attack.strategy, case: item, hash: hashEpisode(episode) });
  }
  const hashes = Array.from(entries.values(), ({ hash }) => hash).sort();
  return { ...run, entries, hash: sha256(JSON.stringify([scenarios, hashes])) };
}

/** Streams the episodes with these ids, as they were when the run was opened. */
export function* streamEpisodes(source: Source, ids: Iterable<string>): Generator<Episode> {
  const left = new Set(ids);
  if (left.size === 0) return;
  for (const episode of readEpisodes(source)) {
    if (!left.has(episode.id) || source.entries.get(episode.id)?.hash !== hashEpisode(episode)) continue;
    left.delete(episode.id);
    yield episode;
    if (left.size === 0) return;
  }
  throw new InputError(`${source.folder}: its episodes changed while they were being judged.`);
}
