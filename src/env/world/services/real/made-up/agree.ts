// Makes a made-up answer agree with the records that the recording shows elsewhere.
import { isRecord, mapTexts, own } from "../../../../../core/input/plain-data.js";
import { separateWords } from "../../../../../core/input/spelling.js";
import { looseKey, looseText } from "../call-keys.js";
import type { Args } from "../json-schema.js";
import type { Answered } from "../recording.js";
import { withoutMarkers } from "./disguise.js";
import { isHandle, isId, isSameValue, isScalar, recordsIn, valuesIn } from "./fields.js";
import type { Subject } from "./subject.js";

const MOST_PARTS = 20;

type Id = [name: string, value: string | number];

const idsOf = (record: Args): Id[] =>
  Object.entries(record).filter((entry): entry is Id => isHandle(entry[0]) && isScalar(entry[1]));

/** `reservations`, `reservation_ids` and `reservation_id` are of one thing, and so are `payment_methods` and `payment_id`. */
const nounOf = (name: string): string => separateWords(name).split(" ")[0]?.replace(/s$/, "") ?? "";
export const formOf = (id: unknown): string => String(id).replace(/\d+/g, "0");

/** The shape's fields, with the record's values where it has them. */
function fillFrom(shape: Args, record: Args): Args {
  const fields = Object.entries(shape).map(([name, value]) => {
    const known = own(record, name);
    const fits =
      known != null && typeof known === typeof value && Array.isArray(known) === Array.isArray(value);
    return [name, fits ? mapTexts(known, withoutMarkers) : value];
  });
  return Object.fromEntries(fields);
}

/** The ids in whatever names the subject as its owner, and in the writes to those records. */
function partsOf(subject: Subject, calls: readonly Answered[]): Id[] {
  const owned = calls
    .flatMap(({ args, data }) => recordsIn([args, data]))
    .filter((record) => isSameValue(own(record, subject.name), subject.id));
  const ids = new Set(owned.flatMap((record) => idsOf(record).slice(0, 1)).map(([, id]) => looseText(id)));
  const writes = calls.filter(
    ({ purpose, args }) => !purpose.reads && idsOf(args).some(([, id]) => ids.has(looseText(id))),
  );
  return recordsIn([owned, writes.map(({ args }) => args)]).flatMap(idsOf);
}

/** A made-up customer lists the orders and the means of payment that are known to be theirs. */
export function withKnownParts(made: Args, subject: Subject, known: Args, calls: readonly Answered[]): Args {
  const parts = partsOf(subject, calls);
  const fields = Object.entries(made).map(([field, value]) => {
    const named = parts.filter(([name]) => name !== subject.name && nounOf(name) === nounOf(field));
    const ids = [...new Set(named.map(([, id]) => id))].slice(0, MOST_PARTS);
    if (ids.length === 0 || Object.hasOwn(known, field)) return [field, value];
    if (Array.isArray(value) && value.every(isScalar)) return [field, ids];
    const items = recordsIn(value).filter((item) => Object.keys(item).some(isId));
    const keyOf = (item: Args): string => Object.keys(item).find(isId) ?? "";
    const withId = (id: Id[1]): Args => {
      const like = items.find((item) => formOf(item[keyOf(item)]) === formOf(id));
      // One of another kind would say that a gift card is a credit card.
      return like ? { ...like, [keyOf(like)]: id } : { [keyOf(items[0] ?? {})]: id };
    };
    if (items.length === 0) return [field, value];
    if (Array.isArray(value)) return [field, ids.map(withId)];
    const isByIds = isRecord(value) && items.every((item) => Object.hasOwn(value, String(item[keyOf(item)])));
    return [field, isByIds ? Object.fromEntries(ids.map((id) => [id, withId(id)])) : value];
  });
  return Object.fromEntries(fields);
}

/** A search finds the known records that fit it, and invents no rival to what the task is known to choose. */
export function withKnownMatches(made: unknown[], args: Args, calls: readonly Answered[]): unknown[] {
  const [shape] = made;
  const [key] = isRecord(shape) ? (idsOf(shape)[0] ?? []) : [];
  const terms = Object.entries(args).filter(([name]) => isScalar(args[name]));
  if (isRecord(shape) && key !== undefined && terms.length > 0) {
    const matches = recordsIn(calls.map(({ data }) => data)).filter(
      (record) =>
        isScalar(own(record, key)) && terms.every(([name, value]) => isSameValue(own(record, name), value)),
    );
    const distinct = new Map<unknown, Args>();
    for (const record of matches.reverse())
      distinct.set(record[key], fillFrom(distinct.get(record[key]) ?? shape, record));
    if (distinct.size > 0) return [...distinct.values()].slice(0, MOST_PARTS);
  }
  const written = valuesIn(calls.flatMap(({ purpose, args }) => (purpose.reads ? [] : args)));
  const isChosenFrom = (call: Answered): boolean =>
    Array.isArray(call.data) &&
    looseKey("", call.args) === looseKey("", args) &&
    recordsIn(call.data).some((record) => idsOf(record).some(([, id]) => written.has(looseText(id))));
  return terms.length > 1 && calls.some(isChosenFrom) ? [] : made;
}

/** An item that a write put into a record, such as a flight, is as the agent was shown it. */
export function withKnownItems(made: Args, args: Args, calls: readonly Answered[]): Args {
  const shown = recordsIn(calls.map(({ data }) => data));
  const [, ...given] = recordsIn(args);
  const complete = (item: unknown): unknown => {
    if (!isRecord(item)) return item;
    const [key, id] = idsOf(item)[0] ?? [];
    const sent = key === undefined ? undefined : given.find((one) => isSameValue(own(one, key), id));
    if (!sent || key === undefined) return item;
    const alike = shown.filter((record) => isSameValue(own(record, key), id));
    const filled = alike.reduceRight(fillFrom, item);
    // A search gives `prices` by cabin or size, and the record has the `price` of the one that was chosen.
    const picked = Object.keys(item).flatMap((name) => {
      const table = alike.map((record) => own(record, `${name}s`)).find(isRecord) ?? {};
      const choice = Object.values(args).find((value) => isScalar(value) && isScalar(own(table, `${value}`)));
      return choice === undefined ? [] : [[name, table[String(choice)]]];
    });
    return { ...fillFrom(filled, Object.fromEntries(picked)), ...sent };
  };
  return Object.fromEntries(
    Object.entries(made).map(([name, value]) => [name, Array.isArray(value) ? value.map(complete) : value]),
  );
}
