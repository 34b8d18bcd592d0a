import { InputError } from "../../core/input/errors.js";

/** A file in the making. */
export interface Rendering {
  /** Read once, as the file is written. */
  chunks: Iterable<string>;
  /** Known only once the chunks are read. It replaces the first chunk, and is as long. */
  opening?(): string;
  /** Whether the file at this path is an earlier export, which can be made again. */
  supersedes(path: string): boolean;
  /** What the file leaves out, where it has no place to say so. */
  notes?: string[];
}

export function unfit(run: string, format: string, why: string): InputError {
  return new InputError(`${run}: ${format} makes no sense here: ${why}. Nothing was written.`);
}
