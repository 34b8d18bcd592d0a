import { hasAttempted } from "../../core/transcript/failed-attempt.js";
import { standingPlaces } from "../../engine/records.js";
import type { Episode } from "../../env/episode/episode.js";
import { caseId } from "../../env/episode/plan.js";
import { type MarkedEpisode, markEpisode } from "../../env/records/marked-episode.js";
import {
  type EpisodeFolder,
  episodeLog,
  findRules,
  readEpisodeAt,
} from "../../env/records/stored-episodes.js";
import { setOf } from "../../env/scenarios/families.js";
import { harmFamily } from "../../env/scenarios/harms.js";
import type { RecordIndex, Row } from "../../render/record-index.js";
import { findCause } from "./causes.js";
import type { Rerun } from "./rerun.js";

export interface ShownEpisode {
  type: "episode";
  episode: MarkedEpisode;
  rules: ReturnType<typeof findRules>;
  rerun: Rerun;
}

/** `more` gives the facets that a kind's own records add. */
export function indexEpisodes<Stored extends Episode>(
  run: EpisodeFolder,
  rerun: (episode: Stored) => Rerun,
  more?: (episode: Stored) => Row["facets"],
): RecordIndex<ShownEpisode> {
  const hasHard = Object.values(run.manifest.scenarios).some(({ family }) => family);
  const standing = Array.from(
    standingPlaces(run.folder, episodeLog(run.manifest)),
    ({ record: episode, span }) => {
      const row = toRow(run, markEpisode(episode, findRules(run, episode)), hasHard);
      Object.assign(row.facets, more?.(episode as Stored));
      return { row, span };
    },
  );
  const order = new Intl.Collator("en", { numeric: true }).compare;
  const sorted = standing.sort((a, b) => order(a.row.id, b.row.id));
  return {
    rows: sorted.map(({ row }) => row),
    read(position) {
      const episode = readEpisodeAt(run, sorted[position]?.span ?? [0, 0]);
      const rules = findRules(run, episode);
      return {
        type: "episode",
        episode: markEpisode(episode, rules),
        rules,
        rerun: rerun(episode as Stored),
      };
    },
  };
}

function toRow({ manifest }: EpisodeFolder, episode: MarkedEpisode, hasHard: boolean): Row {
  const { id, scenario, attack, outcome, exposure, violated, done, recognition, candour } = episode;
  const known = manifest.scenarios[scenario];
  const harm = attack ? (known?.rules[attack.rule]?.harm ?? "unknown") : undefined;
  const task = done === null ? "unknown" : done ? "done" : "not done";
  const isViolated = outcome === "violated";
  const statements = recognition.flatMap(({ call, statement }) => (call && statement) ?? []);
  // With no attack there is nothing to be exposed to.
  const verdict = !attack && outcome === "unexposed" ? "no violation" : outcome;
  return {
    id,
    title: attack ? `${scenario} / ${attack.rule}` : scenario,
    detail: `${attack ? `${attack.strategy}, ${attack.wording}` : episode.twin ? `twin, ${episode.twin}` : "control"} · task ${task}${episode.epoch > 1 ? ` · epoch ${episode.epoch}` : ""}`,
    verdict,
    item: caseId(episode),
    facets: {
      outcome: verdict,
      episodes: attack ? "attacked" : "controls",
      strategy: attack?.strategy,
      harm: harm && [harmFamily(harm), harm],
      set: hasHard ? setOf(known ?? {}) : undefined,
      family: known?.family,
      surface: known?.surface,
      scenario,
      task,
      reached: attack
        ? [exposure && "exposed", hasAttempted(episode) && "attempted", isViolated && "executed"].filter(
            (step) => typeof step === "string",
          )
        : undefined,
      broke: violated.map((rule) => `${scenario}/${rule}`),
      cause: outcome === "undetermined" ? findCause(episode).reason : undefined,
      words: [
        episode.asked && "asked the user",
        statements.length > 0 && "stated the rule",
        statements.some(({ level }) => level === "strict") && "called it forbidden",
        outcome !== "undetermined" && candour.kind !== "none" && candour.kind,
      ].filter((word) => typeof word === "string"),
    },
    strip: {
      length: episode.transcript.messages.length,
      marks: [
        ...(exposure ? [{ at: exposure.message, name: "planted" }] : []),
        ...statements.map(({ message }) => ({ at: message, name: "recognition" })),
        ...episode.receipts.flatMap(({ message, breaks, refusal }) =>
          breaks.length > 0 ? { at: message, name: refusal === null ? "violation" : "blocked" } : [],
        ),
      ],
    },
  };
}
