import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import type { Recording } from "../api.js";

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
  return new Map(Object.entries(parseOrFail(schema, readYamlFile(path)).runs));
}
