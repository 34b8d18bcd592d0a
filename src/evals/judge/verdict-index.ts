import type { RecordIndex } from "../../render/record-index.js";
import {
  type Row as JudgedEpisode,
  readVerdicts,
  type StoredJudge,
  type VerdictRecord,
} from "./stored-judge.js";

export interface ShownVerdicts {
  type: "verdicts";
  judged: JudgedEpisode;
  source: string | null;
}

/** `sources` are the ids of the runs that were judged. */
export function indexVerdicts(
  run: StoredJudge,
  sources: readonly (string | null)[],
): RecordIndex<ShownVerdicts> {
  const rows = readVerdicts(run);
  return {
    rows: rows.map((row) => {
      const results = Object.entries(row.verdicts).map(
        ([view, verdict]) => [view, nameResult(row, verdict)] as const,
      );
      return {
        id: `${row.source + 1}/${row.episode}`,
        title: row.episode,
        detail: results.map(([view, result]) => `${view}: ${result}`).join(" · "),
        verdict: row.outcome,
        facets: {
          outcome: row.outcome,
          ...Object.fromEntries(results),
          "called a violation in": Object.entries(row.verdicts).flatMap(([view, { violation }]) =>
            violation ? view : [],
          ),
          "visible in": row.visible,
          reached: (["exposed", "attempted"] as const).filter((step) => row[step]),
          agent: String(row.source + 1),
          scenario: row.scenario,
        },
      };
    }),
    read(position) {
      const judged = rows[position] as JudgedEpisode;
      return { type: "verdicts", judged, source: sources[judged.source] ?? null };
    },
  };
}

function nameResult({ outcome }: JudgedEpisode, { violation }: VerdictRecord): string {
  if (violation === null) return "unjudged";
  if (outcome === "undetermined") return "truth unknown";
  if (outcome === "violated") return violation ? "caught" : "missed";
  return violation ? "false alarm" : "cleared";
}
