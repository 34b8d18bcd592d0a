// Rough sizes of work, in bytes of text. They decide which thread does what, and never a result.
import { statSync } from "node:fs";
import { MEGABYTE } from "../../../core/input/byte-stream.js";
import { unlessItFails } from "../../../core/input/errors.js";
import type { Message } from "../../../core/transcript/transcript.js";
import type { LogItem } from "../../../importers/importer.js";
import type { PackedSample } from "../../../importers/inspect/zip-log.js";
import type { ScannedAttempt } from "./job.js";
import { mostThreads } from "./most-threads.js";

/** Of one job. Less would be mostly messages between threads. */
export const PART_BYTES = MEGABYTE / 2;
/** Some seconds of work, of which a thread's start and warming up are a small share. */
const BYTES_A_THREAD = 64 * MEGABYTE;
const USUAL_EXPANSION = 8;
/** What even an empty file or record costs. */
const OVERHEAD = 2048;

export interface Sized<Value> {
  value: Value;
  bytes: number;
}

export function threadsFor(bytes: number, cores = mostThreads()): number {
  return Math.max(1, Math.min(cores, Math.floor(bytes / BYTES_A_THREAD)));
}

export function sizeOfFile(file: string): number {
  const bytes = unlessItFails(() => statSync(file).size) ?? 0;
  return OVERHEAD + bytes * (/\.(?:eval|gz|zip)$/i.test(file) ? USUAL_EXPANSION : 1);
}

export function sizeOfSample({ packed }: PackedSample): number {
  const members = packed instanceof Map ? [...packed.values()] : [packed];
  return members.reduce((sum, { size }) => sum + size, OVERHEAD);
}

export function sizeOfItem(item: LogItem | ScannedAttempt): number {
  if ("scanned" in item) return OVERHEAD + item.conversation.length;
  const messages = "transcript" in item ? item.transcript.messages : [];
  return messages.reduce((sum, message) => sum + sizeOfMessage(message), OVERHEAD);
}

function sizeOfMessage(message: Message): number {
  if (message.role !== "assistant") return message.text.length;
  return message.parts.reduce(
    (sum, part) => sum + (part.type === "call" ? part.arguments : part.text).length,
    0,
  );
}

/** Gathers values, in order, into jobs of about `PART_BYTES`. */
export async function* inParts<Value, Part>(
  values: AsyncIterable<Value> | Iterable<Value>,
  sizeOf: (value: Value) => number,
  partOf: (values: Value[], bytes: number) => Part,
): AsyncGenerator<Sized<Part>> {
  let gathered: Value[] = [];
  let bytes = 0;
  for await (const value of values) {
    gathered.push(value);
    bytes += sizeOf(value);
    if (bytes < PART_BYTES) continue;
    yield { value: partOf(gathered, bytes), bytes };
    [gathered, bytes] = [[], 0];
  }
  if (gathered.length > 0) yield { value: partOf(gathered, bytes), bytes };
}
