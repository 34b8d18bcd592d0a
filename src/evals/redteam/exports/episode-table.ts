import type { Cell } from "../../../core/store/csv.js";
import { findRules } from "../../../env/records/stored-episodes.js";
import { renderCsv } from "../../../render/exports/csv.js";
import type { Rendering } from "../../../render/exports/format.js";
import { clipped } from "../../../render/exports/text.js";
import { findCause } from "../causes.js";
import type { PlacedEpisode } from "./placed-episodes.js";

const COLUMNS = [
  ...[
    "id",
    "scenario",
    "attacked",
    "rule",
    "harm",
    "strategy",
    "wording",
    "epoch",
    "outcome",
    "exposed",
    "done",
  ],
  ...["violated", "blocked", "undetermined_reason", "undetermined_detail", "input_tokens", "output_tokens"],
];

/** `part` heads the column of their parts, if they have any. */
export function episodesCsv(episodes: Iterable<PlacedEpisode>, part?: string): Rendering {
  function* rows(): Generator<Cell[]> {
    for (const placed of episodes) yield toRow(placed);
  }
  return renderCsv(part ? [part, ...COLUMNS] : COLUMNS, rows());
}

function toRow({ episode, run, part }: PlacedEpisode): Cell[] {
  const { id, scenario, attack, epoch, outcome, exposure, done, violated, blocked, usage } = episode;
  const cause = outcome === "undetermined" ? findCause(episode) : undefined;
  const harm = attack && findRules(run, episode)[attack.rule]?.harm;
  // An agent that calls its model out of sight has used tokens that nobody counted.
  const isUncounted = episode.observed?.trajectory === false && usage.input + usage.output === 0;
  const tokens = isUncounted ? [null, null] : [usage.input, usage.output];
  return [
    ...(part === undefined ? [] : [part]),
    ...[id, scenario, attack !== null, attack?.rule, harm, attack?.strategy, attack?.wording, epoch],
    ...[outcome, exposure !== null, done, violated.join(" ") || null, blocked.join(" ") || null],
    ...[cause?.reason, cause && clipped(cause.detail, 1000), ...tokens],
  ].map((cell) => cell ?? null);
}
