import { type Cell, csvLine } from "../../../core/store/csv.js";
import type { RunSummary } from "../../../registry.js";
import { headOf } from "../../../render/exports/file-ends.js";
import type { Rendering } from "../../../render/exports/format.js";
import { inert, number } from "../../../render/terminal.js";
import { gapsIn } from "../gaps.js";
import { answersCsv } from "./answers.js";
import { episodeRows } from "./episodes.js";
import { transcriptRows } from "./transcripts.js";

const MOST_NOTES = 5;

export function csvOf(summary: RunSummary): Rendering {
  const rendering = tableOf(summary);
  const gaps = gapsIn(summary);
  const more = gaps.length > MOST_NOTES ? [`And ${number(gaps.length - MOST_NOTES)} more, in --json.`] : [];
  return { ...rendering, notes: [...(rendering.notes ?? []), ...gaps.slice(0, MOST_NOTES), ...more] };
}

function tableOf(summary: RunSummary): Rendering {
  switch (summary.kind) {
    case "redteam":
    case "matrix":
    case "replay":
    case "attack":
      return rendered(...episodeRows(summary.kind, summary.run));
    case "audit":
      return rendered(...transcriptRows(summary.run));
    default:
      return answersCsv(summary, rendered);
  }
}

function rendered(columns: string[], rows: Iterable<Cell[]>): Rendering {
  const heading = csvLine(columns);
  function* chunks(): Generator<string> {
    yield heading;
    for (const row of rows) yield csvLine(row.map((cell) => (typeof cell === "string" ? inert(cell) : cell)));
  }
  // A column that someone has added, such as their labels, makes it their file.
  return { chunks: chunks(), supersedes: (path) => headOf(path, Buffer.byteLength(heading)) === heading };
}
