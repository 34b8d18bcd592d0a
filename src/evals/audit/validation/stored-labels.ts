import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../core/input/errors.js";
import { appendRecord, readJsonLines } from "../../../core/store/json-lines.js";
import { whileLocked } from "../../../core/store/lock.js";

export const LABELS_FILE = "labels.jsonl";
export const DRAWS_FILE = "samples.jsonl";
/** These grow as people label, with no change to any result. */
export const LABELLING_FILES = [LABELS_FILE, DRAWS_FILE];

const labelSchema = z.object({
  id: z.string(),
  scanner: z.string(),
  /** In lower case. Empty if they gave no name. */
  rater: z.string(),
  /** Null takes an earlier label back. */
  answer: z.boolean().nullable(),
  time: z.string(),
});

export type StoredLabel = z.output<typeof labelSchema>;

export interface StandingLabel extends StoredLabel {
  answer: boolean;
  line: number;
}

/** Each rater's last word on each transcript and scanner. */
export function readStoredLabels(folder: string): StandingLabel[] {
  const path = join(folder, LABELS_FILE);
  const standing = new Map<string, StandingLabel>();
  for (const { number: line, value } of readJsonLines(path)) {
    const { data } = labelSchema.safeParse(value);
    if (!data)
      throw new InputError(`${path}:${line}: this line is damaged. Delete it, and label that one again.`);
    const key = JSON.stringify([data.id, data.scanner, data.rater]);
    if (data.answer === null) standing.delete(key);
    else standing.set(key, { ...data, answer: data.answer, line });
  }
  return [...standing.values()];
}

export function storeLabel(folder: string, label: Omit<StoredLabel, "time">): Promise<void> {
  const time = new Date().toISOString();
  return whileLocked(folder, () => appendRecord(join(folder, LABELS_FILE), { ...label, time }));
}
