import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/input/errors.js";
import { appendRecords } from "../core/store/json-lines.js";
import { type Item, keyOfItem } from "./item.js";
import type { Condition } from "./prompt.js";
import { CONDITIONS_FILE, ITEMS_FILE, readConditions, readItems } from "./stored-answers.js";

/** Adds to a locked run the items that it lacks. One that it has in another form is refused. */
export function storeItems(folder: string, items: Iterable<Item>): void {
  addNew(join(folder, ITEMS_FILE), "item", readItems(folder), items, keyOfItem);
}

export function storeConditions(folder: string, conditions: Iterable<Condition>): void {
  addNew(join(folder, CONDITIONS_FILE), "condition", readConditions(folder), conditions, ({ name }) => name);
}

function addNew<One>(
  path: string,
  noun: string,
  stored: readonly One[],
  wanted: Iterable<One>,
  nameOf: (one: One) => string,
): void {
  const known = new Map(stored.map((one) => [nameOf(one), one]));
  const asStored = (one: One): unknown => JSON.parse(JSON.stringify(one));
  const added: One[] = [];
  for (const one of new Set(wanted)) {
    const earlier = known.get(nameOf(one));
    if (!earlier) added.push(one);
    else if (!isDeepStrictEqual(asStored(earlier), asStored(one)))
      throw new InputError(
        `${path}: the ${noun} "${nameOf(one).replace("\0", " ")}" has changed since the run began. Start a new run.`,
      );
    known.set(nameOf(one), one);
  }
  appendRecords(path, added);
}
