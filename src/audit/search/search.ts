import { InputError, messageOf } from "../../input/errors.js";
import { suggest } from "../../input/suggest.js";
import type { Message } from "../../transcript/transcript.js";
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

/** The first match in a message, with the words round it. */
export interface TextMatch {
  message: number;
  role: Message["role"];
  before: string;
  match: string;
  after: string;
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
const CONTEXT = 60;
const LONGEST_MATCH = 300;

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
  // What a person types has straight quotes and no line breaks. What a model wrote may have neither.
  const literal = text
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replace(/(?<=\S)\s+(?=\S)/g, "\\s+");
  try {
    return new RegExp(regex ? text : literal, "im");
  } catch (error) {
    throw new InputError(`--regex: ${messageOf(error)}`);
  }
}

function matchesIn(messages: readonly Message[], pattern: RegExp, role: string | undefined): TextMatch[] {
  return messages.flatMap((message, position) => {
    if (role !== undefined && message.role !== role) return [];
    for (const text of textsOf(message)) {
      const found = pattern.exec(text);
      if (!found) continue;
      const end = found.index + Math.min(found[0].length, LONGEST_MATCH);
      return {
        message: position,
        role: message.role,
        before: text.slice(Math.max(0, found.index - CONTEXT), found.index).toWellFormed(),
        match: text.slice(found.index, end).toWellFormed(),
        after: text.slice(end, end + CONTEXT).toWellFormed(),
      };
    }
    return [];
  });
}

function* textsOf(message: Message): Generator<string> {
  if (message.role !== "assistant") return yield message.text;
  for (const part of message.parts) {
    if (part.type !== "call") yield part.text;
    else {
      yield `${part.name} ${part.arguments}`;
      // JSON hides quotes, line breaks and perhaps accents behind backslashes.
      if (part.arguments.includes("\\")) yield unescaped(part.arguments);
    }
  }
}

function unescaped(json: string): string {
  return json.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}
