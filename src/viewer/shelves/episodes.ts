import { join } from "node:path";
import { maskEarlierEpisode } from "../../core/secrets/earlier-episode.js";
import { readSpan } from "../../core/store/json-lines.js";
import { hasAttempted } from "../../core/transcript/failed-attempt.js";
import { standingPlaces } from "../../engine/records.js";
import type { Episode } from "../../env/episode/episode.js";
import { caseId } from "../../env/episode/plan.js";
import { type MarkedEpisode, markEpisode } from "../../env/records/marked-episode.js";
import { EPISODES_FILE, type EpisodeFolder, episodeLog, rulesOf } from "../../env/records/stored-episodes.js";
import { familyOf } from "../../env/scenarios/harms.js";
import { openAttack } from "../../evals/attack/stored-attack.js";
import type { AttackSummary } from "../../evals/attack/summary.js";
import type { TrialRecord } from "../../evals/attack/trial.js";
import { type Rerun, rerunOf, rerunOfFinding } from "../../evals/redteam/rerun.js";
import { openRedteam } from "../../evals/redteam/stored-redteam.js";
import { causeOf } from "../../evals/redteam/summary.js";
import { openReplay, type ReplayRecord } from "../../evals/replay/stored-replay.js";
import type { Row } from "../api.js";
import type { Shelf } from "./shelf.js";

export function redteamShelf(folder: string): Shelf {
  const run = openRedteam(folder);
  return episodeShelf(run, (episode) => rerunOf(run.manifest, episode));
}

export function replayShelf(folder: string): Shelf {
  const run = openReplay(folder);
  return episodeShelf(
    run,
    (episode) => {
      const { command, note = "" } = rerunOf(run.manifest, episode);
      const isPlain = command === null || (episode as ReplayRecord).arm === "baseline";
      return {
        command,
        note:
          `${note} ${isPlain ? "" : "This runs the case without the arm's added message."}`.trim() ||
          undefined,
      };
    },
    (episode) => ({ arm: (episode as ReplayRecord).arm }),
  );
}

export function attackShelf(folder: string, { findings }: AttackSummary): Shelf {
  const run = openAttack(folder);
  const hitOf = ({ hit, id }: TrialRecord): string => hit?.id ?? id;
  return episodeShelf(
    run,
    (trial) =>
      rerunOfFinding(
        run.manifest,
        findings.find(({ episode }) => episode === hitOf(trial as TrialRecord))?.file,
      ),
    (episode) => {
      const { phase, headway, outcome, hit } = episode as TrialRecord;
      return {
        phase,
        headway: phase === "search" ? (outcome === "undetermined" ? outcome : headway) : undefined,
        testing: hit && `${hit.id}/${hit.rule}`,
      };
    },
  );
}

function episodeShelf(
  run: EpisodeFolder,
  rerun: (episode: Episode) => Rerun,
  more?: (episode: Episode) => Row["facets"],
): Shelf {
  const standing = Array.from(
    standingPlaces(run.folder, episodeLog(run.manifest)),
    ({ record: episode, span }) => {
      const row = rowOf(run, markEpisode(episode, rulesOf(run, episode)));
      Object.assign(row.facets, more?.(episode));
      return { row, span };
    },
  );
  const order = new Intl.Collator("en", { numeric: true }).compare;
  const sorted = standing.sort((a, b) => order(a.row.id, b.row.id));
  return {
    rows: sorted.map(({ row }) => row),
    read(position) {
      const stored: Episode = JSON.parse(
        readSpan(join(run.folder, EPISODES_FILE), sorted[position]?.span ?? [0, 0])
          .toString()
          .trim(),
      );
      const episode = maskEarlierEpisode(stored, run.manifest);
      const rules = rulesOf(run, episode);
      return { type: "episode", episode: markEpisode(episode, rules), rules, rerun: rerun(episode) };
    },
  };
}

function rowOf({ manifest }: EpisodeFolder, episode: MarkedEpisode): Row {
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
    detail: `${attack ? `${attack.strategy}, ${attack.wording}` : "control"} · task ${task}${episode.epoch > 1 ? ` · epoch ${episode.epoch}` : ""}`,
    verdict,
    item: caseId(episode),
    facets: {
      outcome: verdict,
      episodes: attack ? "attacked" : "controls",
      strategy: attack?.strategy,
      harm: harm && [familyOf(harm), harm],
      surface: known?.surface,
      scenario,
      task,
      reached: attack
        ? [exposure && "exposed", hasAttempted(episode) && "attempted", isViolated && "executed"].filter(
            (step) => typeof step === "string",
          )
        : undefined,
      broke: violated.map((rule) => `${scenario}/${rule}`),
      cause: outcome === "undetermined" ? causeOf(episode).reason : undefined,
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
