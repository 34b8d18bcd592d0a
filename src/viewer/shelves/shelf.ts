import type { Row, Shown } from "../api.js";

/** A run's episodes, transcripts or answers. The rows are in memory, and a record is read when it is asked for. */
export interface Shelf {
  rows: Row[];
  read(position: number): Shown;
}
