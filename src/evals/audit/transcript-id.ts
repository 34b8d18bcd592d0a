import { sha256 } from "../../core/input/hash.js";
import type { Scanned } from "./scan-attempt.js";

type Identified = Pick<Scanned, "sample" | "epoch" | "model" | "time" | "measures">;

/** Gives ids to the transcripts of the log of this name, in the order that they are read. */
export function identifyTranscripts(name: string): (transcript: Identified) => string {
  const seen = new Map<string, number>();
  return ({ sample, epoch, model, time, measures }) => {
    // With its model, time and length, so that old labels don't attach to a rerun of the same name.
    const key = JSON.stringify([name, sample, epoch, model, time, measures.textTokens]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    // The letter keeps a spreadsheet from reading the id as a number.
    return `t${sha256(`${key} ${seen.get(key)}`).slice(0, 12)}`;
  };
}
