import { asUtf8, type Chunks, isZip, readBytes, readStart } from "../input/byte-stream.js";
import { fileCause } from "../input/errors.js";
import type { LogItem } from "./importer.js";
import { importers } from "./index.js";
import { readInspectZip, type SampleReader } from "./inspect/zip-log.js";
import { type OpenedJson, openJsonLog, SMALL_FILE_BYTES } from "./json/json-log.js";
import { companionNote, unknownJson, unknownText } from "./not-a-log.js";
import { openReplyTable, replyRows } from "./reply-table.js";

export interface ReadOptions {
  /** For a table: which of its columns holds each field, such as `{reply: "model_says"}`. */
  columns?: Record<string, string>;
}

/** Reads a log of any known format, which it tells by content. A bad file gives an `Unreadable`, never an error. */
export async function* readLog<Read = never>(
  path: string,
  options: ReadOptions = {},
  reader?: SampleReader<Read>,
): AsyncIterable<LogItem | Read> {
  try {
    let isEmpty = true;
    for await (const item of itemsOf(path, options, reader)) {
      isEmpty = false;
      yield item;
    }
    if (isEmpty) yield { unreadable: "the log holds no transcripts" };
  } catch (error) {
    // Whoever reports this names the file.
    const reason = fileCause(error);
    yield {
      unreadable: reason.startsWith(`${path}:`)
        ? reason
            .slice(path.length + 1)
            .trim()
            .replace(/^\d/, "line $&")
        : reason,
    };
  }
}

async function* itemsOf<Read>(
  path: string,
  { columns }: ReadOptions,
  reader?: SampleReader<Read>,
): AsyncIterable<LogItem | Read> {
  const open = (): Chunks => asUtf8(readBytes(path));
  const start = await readStart(open(), SMALL_FILE_BYTES);
  if (isZip(start.bytes)) return yield* readInspectZip(path, reader);
  const json = await openJsonLog(path, start, open);
  if (json && json.log.preview.length > 0 && !json.damage) return yield* readJson(json, columns);
  // A table's title may start with a bracket.
  const table = await openReplyTable(path, columns);
  if (table) yield* table;
  else if (json) yield* readJson(json, columns);
  else yield { unreadable: unknownText(start.bytes) };
}

async function* readJson(
  { log, damage }: OpenedJson,
  columns: ReadOptions["columns"],
): AsyncIterable<LogItem> {
  const importer = [...importers, replyRows(columns)].find((candidate) => candidate.recognises(log));
  if (!importer) {
    const note = damage ? undefined : companionNote(log);
    return yield note ? { note } : { unreadable: damage ?? unknownJson(log) };
  }
  let isTold = false;
  for await (const item of importer.read(log)) {
    isTold ||= "unreadable" in item;
    yield item;
  }
  if (damage && !isTold) yield { unreadable: damage };
}
