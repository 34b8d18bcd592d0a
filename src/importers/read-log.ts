import { asUtf8, type Chunks, readBytes, readStart } from "../input/byte-stream.js";
import { fileCause } from "../input/errors.js";
import type { LogItem } from "./importer.js";
import { importers } from "./index.js";
import { type OpenedJson, openJsonLog, SMALL_FILE_BYTES } from "./json/json-log.js";
import { companionNote, unknownJson, unknownText } from "./not-a-log.js";

export interface ReadOptions {
  /** For a table: which of its columns holds each field, such as `{reply: "model_says"}`. */
  columns?: Record<string, string>;
}

/** Reads a log of any known format, which it tells by content. A bad file gives an `Unreadable`, never an error. */
export async function* readLog(path: string, options: ReadOptions = {}): AsyncIterable<LogItem> {
  try {
    let isEmpty = true;
    for await (const item of itemsOf(path, options)) {
      isEmpty = false;
      yield item;
    }
    if (isEmpty) yield { unreadable: "the log holds no transcripts" };
  } catch (error) {
    yield { unreadable: fileCause(error) };
  }
}

async function* itemsOf(path: string, _options: ReadOptions): AsyncIterable<LogItem> {
  const open = (): Chunks => asUtf8(readBytes(path));
  const start = await readStart(open(), SMALL_FILE_BYTES);
  const json = await openJsonLog(path, start, open);
  if (json) yield* readJson(json);
  else yield { unreadable: unknownText(start.bytes) };
}

async function* readJson({ log, damage }: OpenedJson): AsyncIterable<LogItem> {
  const importer = importers.find((candidate) => candidate.recognises(log));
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
