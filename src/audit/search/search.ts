import { InputError, messageOf } from "../../input/errors.js";
import { suggest } from "../../input/suggest.js";
import { literalPattern, matchesIn, type TextMatch } from "../../transcript/text-match.js";
import { openForReading } from "../open-for-reading.js";
import type { AuditRecord, ScannerFlag } from "../record.js";
import { readMessages } from "../stored-audit.js";
import { type Filters, filterRecords } from "./filters.js";

export interface SearchOptions extends Filters {
  /** Found whatever its letter case, in text, reasoning, calls and results. */
  text?: string;
  regex?: boolean;
  /** Look for the text only in messages of this role. */
  role?: string;
  /** The most hits to give back. 20 by default. */
  limit?: number;
}

export interface Hit
  extends Pick<AuditRecord, "id" | "file" | "sample" | "epoch" | "model" | "task" | "score"> {
  matches: TextMatch[];
  /** Those that `scanner` asked for. */
  flags: ScannerFlag[];
}

export interface SearchResult {
  run: string;
  transcripts: number;
  /** The transcripts that match, which may be more than `hits` holds. */
  count: number;
  hits: Hit[];
  notes: string[];
}

const ROLES = ["system", "user", "assistant", "tool"];

export async function search(run: string, options: SearchOptions = {}): Promise<SearchResult> {
  const { limit = 20, role } = options;
  if (!Number.isInteger(limit) || limit < 0)
    throw new InputError(`--limit: expected a whole number of at least 0, found ${limit}`);
  if (role !== undefined && !ROLES.includes(role))
    throw new InputError(`--role: unknown role "${role}". ${suggest(role, ROLES)}`);
  const pattern = patternOf(options);
  const audit = openForReading(run);
  const { records, flagsOf, notes } = filterRecords(audit, options);
  const hits: Hit[] = [];
  let count = 0;
  for (const record of records) {
    const matches = pattern ? matchesIn(readMessages(audit, record), pattern, role) : [];
    if (pattern && matches.length === 0) continue;
    const { id, file, sample, epoch, model, task, score } = record;
    if (count++ < limit)
      hits.push({ id, file, sample, epoch, model, task, score, matches, flags: flagsOf(record) });
  }
  return { run: audit.folder, transcripts: audit.records.length, count, hits, notes };
}

function patternOf({ text, regex, role }: SearchOptions): RegExp | null {
  if (text === undefined) {
    if (regex || role !== undefined)
      throw new InputError(`${regex ? "--regex" : "--role"} needs a text to search for`);
    return null;
  }
  if (text.trim() === "") throw new InputError("The text to search for is empty");
  try {
    return regex ? new RegExp(text, "im") : literalPattern(text);
  } catch (error) {
    throw new InputError(`--regex: ${messageOf(error)}`);
  }
}
