import { errorMessage } from "../core/input/errors.js";
import type { LogItem, Placed, Unreadable } from "./importer.js";

/** Converts record by record. One whose conversion throws is unreadable, by its place, and the rest go on. */
export async function* eachRecord(
  records: AsyncIterable<Placed | Unreadable>,
  convert: (value: unknown, position: number) => LogItem | LogItem[],
): AsyncIterable<LogItem> {
  for await (const record of records) {
    if ("unreadable" in record) {
      yield record;
      continue;
    }
    let items: LogItem | LogItem[];
    try {
      items = convert(record.value, record.position);
    } catch (error) {
      items = { unreadable: `${record.place}: ${errorMessage(error)}` };
    }
    if (Array.isArray(items)) yield* items;
    else yield items;
  }
}
