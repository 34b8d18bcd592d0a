import type { Cell } from "../../../core/store/csv.js";
import { type EpisodeFolder, rulesOf } from "../../../env/records/stored-episodes.js";
import { openAttack, readTrials } from "../../../evals/attack/stored-attack.js";
import { causeOf } from "../../../evals/redteam/summary.js";
import { clipped } from "../../../render/exports/text.js";
import { type EpisodeKind, episodesIn, type PlacedEpisode } from "../episodes.js";

const PARTS = { redteam: [], matrix: ["cell"], replay: ["arm"], attack: ["phase"] };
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

export function episodeRows(kind: EpisodeKind | "attack", folder: string): [string[], Iterable<Cell[]>] {
  function* rows(): Generator<Cell[]> {
    if (kind !== "attack") for (const placed of episodesIn(kind, folder)) yield rowOf(placed);
    else {
      const run = openAttack(folder);
      for (const episode of readTrials(run)) yield rowOf({ episode, run, part: episode.phase });
    }
  }
  return [[...PARTS[kind], ...COLUMNS], rows()];
}

function rowOf({ episode, run, part }: Omit<PlacedEpisode, "run"> & { run: EpisodeFolder }): Cell[] {
  const { id, scenario, attack, epoch, outcome, exposure, done, violated, blocked, usage } = episode;
  const cause = outcome === "undetermined" ? causeOf(episode) : undefined;
  const harm = attack && rulesOf(run, episode)[attack.rule]?.harm;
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
