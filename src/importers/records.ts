import { errorMessage } from "../core/input/errors.js";
import { own } from "../core/input/plain-data.js";
import { asList, asRecord } from "./fields.js";
import type { LogItem, Placed, Records, Unreadable } from "./importer.js";

/** Converts record by record. One whose conversion throws is unreadable, by its place, and the rest go on. */
export async function* eachRecord(
  records: Records,
  convert: (value: unknown, position: number) => LogItem | LogItem[] | undefined,
): AsyncIterable<LogItem> {
  for await (const record of records) {
    let items: ReturnType<typeof convert>;
    if ("unreadable" in record) items = record;
    else
      try {
        items = convert(record.value, record.position);
      } catch (error) {
        items = { unreadable: `${record.place}: ${errorMessage(error)}` };
      }
    if (Array.isArray(items)) yield* items;
    else if (items) yield items;
  }
}

/** The value that `read` gives, or why it can't be read, at its place. */
export async function readPlaced(
  read: Promise<unknown>,
  place: string,
  position: number,
): Promise<Placed | Unreadable> {
  try {
    return { value: await read, place, position };
  } catch (error) {
    return { unreadable: `${place}: ${errorMessage(error)}` };
  }
}

export function placeOfItem(keys: readonly string[], position: number): string {
  return keys.length > 0 ? `${keys.join(".")} item ${position}` : `item ${position}`;
}

/** The items of the list at `keys`, in a value that is held whole. */
export function* itemsIn(whole: unknown, keys: readonly string[]): Iterable<Placed> {
  for (const [index, value] of asList(valueAt(whole, keys)).entries())
    yield { value, place: placeOfItem(keys, index + 1), position: index + 1 };
}

export function valueAt(whole: unknown, keys: readonly string[]): unknown {
  return keys.reduce((inner, key) => own(asRecord(inner), key), whole);
}
