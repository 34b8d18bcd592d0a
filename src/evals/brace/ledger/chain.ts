import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, onFile } from "../../../core/input/errors.js";
import { sha256 } from "../../../core/input/hash.js";
import { jsonIn } from "../../../core/input/plain-data.js";
import { type Body, type Entry, LEDGER_FORMAT } from "./entries.js";
import { withholdFromEntry } from "./withhold-keys.js";

export const LEDGER_FILE = "ledger.jsonl";
/** The newest entry's number and hash. The chain alone can't show that its end was cut off. */
export const HEAD_FILE = "head";
/** The head of a ledger with no entry. It is written before the ledger is, so that no ledger ever lacks a head. */
export const EMPTY_HEAD = "0";

const SEAL = /,"hash":"([0-9a-f]{64})"\}$/;
const linkSchema = z.object({
  format: z.int(),
  entry: z.int(),
  time: z.iso.datetime(),
  previous: z.string().nullable(),
  type: z.string(),
});

/** The hash is of the line's own text without it, so that any tool can check it. */
export function seal(body: Body, last: Entry | undefined): { entry: Entry; line: string } {
  const link = {
    format: LEDGER_FORMAT,
    entry: (last?.entry ?? 0) + 1,
    time: new Date().toISOString(),
    previous: last?.hash ?? null,
  };
  const text = JSON.stringify({ ...link, ...body });
  const line = `${text.slice(0, -1)},"hash":"${sha256(text)}"}`;
  return { entry: JSON.parse(line), line };
}

export interface Chain {
  entries: Entry[];
  problems: string[];
  warnings: string[];
  /** How many bytes hold whole entries, and whether a line end follows them. */
  whole: { bytes: number; isEnded: boolean };
}

export function readChain(records: string): Chain {
  const headPath = join(records, HEAD_FILE);
  // The head first: it is written last, so a writer at work can only leave it behind the entries.
  const head = readIfThere(headPath)?.toString().trim();
  const path = join(records, LEDGER_FILE);
  const bytes = readIfThere(path) ?? Buffer.alloc(0);
  const chain: Chain = {
    entries: [],
    problems: [],
    warnings: [],
    whole: { bytes: bytes.length, isEnded: true },
  };
  let isAfterDamage = false;
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf(10, start);
    const line = bytes.toString("utf8", start, end < 0 ? undefined : end).trim();
    const data = jsonIn(line);
    if (end < 0 && data === undefined) {
      chain.whole.bytes = start;
      if (line !== "")
        chain.warnings.push(`${path}:${number}: this line was cut off as it was written, and is no entry.`);
      break;
    }
    chain.whole.isEnded = end >= 0;
    start = end < 0 ? bytes.length : end + 1;
    if (line === "") continue;
    const link = linkSchema.safeParse(data).data;
    if (link && link.format > LEDGER_FORMAT && isSealed(line))
      throw new InputError(
        `${path}:${number}: this entry has format ${link.format}, from a later Assayer. Upgrade to open it.`,
      );
    const fault = link
      ? faultIn(line, link, chain.entries.at(-1), isAfterDamage)
      : "this is not an entry: it was edited or damaged";
    if (fault) chain.problems.push(`${path}:${number}: ${fault}`);
    isAfterDamage = !link || !isSealed(line);
    if (!isAfterDamage) chain.entries.push(withholdFromEntry(data as Entry));
  }
  const [number, hash] = head?.split(" ") ?? [];
  // Looked for again, since a writer may have begun this ledger after the head was read.
  if (existsSync(path) && !existsSync(headPath))
    chain.problems.push(
      `${headPath} is missing, so entries may have been dropped from the end. It is one line: the last entry's number, a space and its hash.`,
    );
  if (
    head !== undefined &&
    head !== EMPTY_HEAD &&
    chain.problems.length === 0 &&
    !chain.entries.some((entry) => entry.hash === hash)
  )
    chain.problems.push(
      `${path}: it once reached entry ${Number(number)}, which has been dropped or rewritten`,
    );
  return chain;
}

function isSealed(line: string): boolean {
  return SEAL.exec(line)?.[1] === sha256(line.replace(SEAL, "}"));
}

function faultIn(
  line: string,
  link: z.output<typeof linkSchema>,
  last: Entry | undefined,
  isAfterDamage: boolean,
): string | undefined {
  if (!isSealed(line)) return `entry ${link.entry} was edited: its hash is not that of its text`;
  if (isAfterDamage) return undefined;
  if (link.entry !== (last?.entry ?? 0) + 1)
    return `entry ${link.entry} comes ${last ? `after entry ${last.entry}` : "first"}: entries were dropped or reordered`;
  if (link.previous !== (last?.hash ?? null))
    return `entry ${link.entry} doesn't follow from the one before, which was rewritten`;
  return undefined;
}

function readIfThere(path: string): Buffer | undefined {
  return existsSync(path) ? onFile(path, () => readFileSync(path)) : undefined;
}
