import { join } from "node:path";
import { z } from "zod";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";

export const RECORDINGS_FILE = "recorded.json";

const recording = z.object({
  model: z.string(),
  date: z.string(),
  command: z.string(),
  note: z.string().optional(),
  /** It was made to, so it is no honest reference. */
  underperforms: z.boolean().optional(),
});
const schema = z.object({ runs: z.record(z.string(), recording) });

/** Where a run that came with its folder came from. */
export type Recording = z.output<typeof recording>;

/** The labels of a folder's runs, by their names. */
export function readRecordings(folder: string): Map<string, Recording> {
  return new Map(Object.entries(parseOrFail(schema, readYamlFile(join(folder, RECORDINGS_FILE))).runs));
}
