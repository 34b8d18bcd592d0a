import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, unlessItFails } from "../../input/errors.js";
import { readTextFile } from "../../input/text-file.js";
import type { Recording } from "./api.js";

export const RECORDINGS_FILE = "recorded.json";

const schema = z.object({
  runs: z.record(
    z.string(),
    z.object({
      model: z.string(),
      date: z.string(),
      command: z.string(),
      note: z.string().optional(),
      underperforms: z.boolean().optional(),
    }),
  ),
});

/** The labels of a folder's runs, by their names. */
export function readRecordings(folder: string): Map<string, Recording> {
  const path = join(folder, RECORDINGS_FILE);
  if (!existsSync(path)) return new Map();
  const { data } = schema.safeParse(unlessItFails(() => JSON.parse(readTextFile(path))));
  if (!data)
    throw new InputError(
      `${path}: its labels are not shown, since it is not {"runs": {NAME: {model, date, command}}}`,
    );
  return new Map(Object.entries(data.runs));
}
