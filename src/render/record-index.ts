import type { TextMatch } from "../core/transcript/text-match.js";

/** An episode, transcript or answer in a list. */
export interface Row {
  id: string;
  title: string;
  detail: string;
  verdict: string;
  /** What a comparison calls it. It is a filter too, with too many values to offer. */
  item?: string;
  /** What it can be filtered by. */
  facets: Record<string, string | string[] | undefined>;
  /** Where things happened among its messages. */
  strip?: { length: number; marks: { at: number; name: string }[] };
  match?: TextMatch;
}

/** A run's episodes, transcripts or answers. The rows are in memory, and a record is read when it is asked for. */
export interface RecordIndex<Shown = { type: string }> {
  rows: Row[];
  read(position: number): Shown;
}
