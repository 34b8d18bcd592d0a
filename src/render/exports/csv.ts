import { type Cell, csvLine } from "../../core/store/csv.js";
import { inert, number } from "../terminal.js";
import { readHead } from "./file-ends.js";
import type { Rendering } from "./format.js";

const MOST_NOTES = 5;

/** A table has no place for them, so they are told as it is written. */
export function noteGaps(table: Rendering, gaps: readonly string[]): Rendering {
  const more = gaps.length > MOST_NOTES ? [`And ${number(gaps.length - MOST_NOTES)} more, in --json.`] : [];
  return { ...table, notes: [...(table.notes ?? []), ...gaps.slice(0, MOST_NOTES), ...more] };
}

export function renderCsv(columns: string[], rows: Iterable<Cell[]>): Rendering {
  const heading = csvLine(columns);
  function* chunks(): Generator<string> {
    yield heading;
    for (const row of rows) yield csvLine(row.map((cell) => (typeof cell === "string" ? inert(cell) : cell)));
  }
  // A column that someone has added, such as their labels, makes it their file.
  return { chunks: chunks(), supersedes: (path) => readHead(path, Buffer.byteLength(heading)) === heading };
}
