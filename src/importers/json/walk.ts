import { getHeapStatistics } from "node:v8";
import { type Chunks, MEGABYTE } from "../../core/input/byte-stream.js";
import { errorMessage } from "../../core/input/errors.js";
import { setOwn } from "../../core/input/plain-data.js";
import type { Placed, Unreadable } from "../importer.js";
import { placeOfItem, readPlaced } from "../records.js";
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  CUT_OFF,
  Cursor,
  END,
  isOpener,
  OPEN_LIST,
  OPEN_OBJECT,
  type Piece,
  QUOTE,
} from "./cursor.js";
import { parseJson } from "./parse-json.js";

/** Half of the longest string that Node allows. */
const MOST_PARSED_AT_ONCE = 256 * MEGABYTE;
/** How many levels of objects are taken field by field. */
const LEVELS_WALKED = 3;

/** Reads the list at `keys`, which the cursor stands before. */
export type ListReader = (keys: string[]) => Promise<unknown[]>;

export async function parsePiece({ chunks, length, problem }: Piece): Promise<unknown> {
  if (problem) throw new Error(problem);
  if (length <= MOST_PARSED_AT_ONCE)
    return parseJson((chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks)).toString());
  return readInParts(chunks);
}

/** Reads a value that may be longer than any string. `shrink` sees each item of its lists as it is read. */
export async function readInParts(
  chunks: Chunks,
  shrink: (item: unknown, keys: string[]) => unknown = (item) => item,
): Promise<unknown> {
  const cursor = new Cursor(whileMemoryLasts(chunks));
  const readList: ListReader = async (keys) => {
    const list: unknown[] = [];
    for await (const item of listItems(cursor, keys)) {
      if ("unreadable" in item) throw new Error(item.unreadable);
      list.push(shrink(item.value, keys));
    }
    return list;
  };
  const first = await cursor.peek();
  if (first === OPEN_LIST) return readList([]);
  if (first !== OPEN_OBJECT) throw new Error("it holds a text that is longer than the limit of 256 MB");
  const object = {};
  await readFields(cursor, object, readList);
  if ((await cursor.peek()) !== END) throw new Error("something follows the end of the JSON");
  return object;
}

/** Running out of memory would end the process, and lose every other log's results. */
async function* whileMemoryLasts(chunks: Chunks): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    if (used > 0.8 * limit)
      throw new Error("it doesn't fit in memory. Allow more with NODE_OPTIONS=--max-old-space-size=16000");
    yield chunk;
  }
}

/** Fills `object` as it goes, so that it keeps what came before a fault. */
export async function readFields(
  cursor: Cursor,
  object: Record<string, unknown>,
  readList: ListReader,
  above: string[] = [],
): Promise<void> {
  for await (const key of fieldNames(cursor)) {
    const keys = [...above, key];
    const first = await cursor.peek();
    if (first === OPEN_LIST) setOwn(object, key, await readList(keys));
    else if (first === OPEN_OBJECT && keys.length < LEVELS_WALKED) {
      const inner = {};
      setOwn(object, key, inner);
      await readFields(cursor, inner, readList, keys);
    } else {
      const value = await parsePiece(await cursor.take(true)).catch((error: unknown) => {
        throw new Error(`${keys.join(".")}: ${errorMessage(error)}`);
      });
      setOwn(object, key, value);
    }
  }
}

/** The keys of the object that the cursor stands before. The caller passes each one's value. */
export async function* fieldNames(cursor: Cursor): AsyncGenerator<string> {
  cursor.step();
  let place = "at the start of an object";
  for (let byte = await cursor.nextItem(); byte !== CLOSE_OBJECT; byte = await cursor.nextItem()) {
    const piece = byte === QUOTE ? await cursor.take(true) : undefined;
    const next = await cursor.peek();
    if (!piece || next !== COLON)
      throw new Error(`${place}: ${next === END ? CUT_OFF : "this is not valid JSON: a key was expected"}`);
    cursor.step();
    const key = String(await parsePiece(piece));
    yield key;
    place = `after "${key}"`;
  }
  cursor.step();
}

/** The items of the list that the cursor stands before. Those that aren't wanted are passed over unparsed. */
export async function* listItems(
  cursor: Cursor,
  keys: string[],
  isWanted: (bytesBefore: number) => boolean = () => true,
): AsyncGenerator<Placed | Unreadable> {
  cursor.step();
  let position = 0;
  let bytes = 0;
  let indent = -1;
  for (let byte = await cursor.nextItem(); byte !== CLOSE_LIST; byte = await cursor.nextItem()) {
    const place = placeOfItem(keys, ++position);
    if (position === 1 && isOpener(byte)) indent = cursor.indent;
    const keep = isWanted(bytes);
    const piece = await cursor.take(keep);
    bytes += piece.length;
    if (!keep && !piece.problem) continue;
    const item = await readPlaced(parsePiece(piece), place, position);
    if ("value" in item) {
      yield item;
      continue;
    }
    const next = await cursor.peek();
    if (indent >= 0 && next !== CLOSE_LIST) await cursor.recover(indent);
    // With no line to go on from, an item that is no object or list may be the debris of a broken one.
    const isLost = (await cursor.peek()) === END || (indent < 0 && !isOpener(byte));
    if (isLost) return yield* lastItem(cursor, item);
    yield item;
  }
  cursor.step();
}

async function* lastItem(cursor: Cursor, { unreadable }: Unreadable): AsyncGenerator<Unreadable> {
  await cursor.recover(Number.NaN);
  yield {
    unreadable: unreadable.endsWith(CUT_OFF) ? unreadable : `${unreadable}. Nothing after it could be read`,
  };
}

/** Values that follow each other at the top of a file, each over any number of lines. */
export async function* topValues(cursor: Cursor): AsyncGenerator<Placed | Unreadable> {
  let position = 0;
  while ((await cursor.nextItem()) !== END) {
    const item = await readPlaced(parsePiece(await cursor.take(true)), `record ${++position}`, position);
    if ("unreadable" in item && cursor.indent !== 0) await cursor.recover(0);
    yield item;
  }
}
