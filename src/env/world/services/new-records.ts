import { NewIds, NUMBERED, type Row } from "../new-ids.js";
import type { BuiltInContext } from "../service.js";

type Context = Pick<BuiltInContext<object>, "around" | "first" | "newId" | "now">;

// By the first state, of which each world has its own copy.
const idsByService = new WeakMap<object, NewIds>();

/** An id for `record`, like those of `others`, which come from the service's first state. */
export function idLike(others: readonly Row[], record: object, prefix: string, context: Context): string {
  if (context.around.edition < 2) return context.newId(prefix);
  return idsOf(context).next(prefix, others, record as Row);
}

export function idsOf({ first, around }: Context): NewIds {
  const ids = idsByService.get(first) ?? new NewIds(first, around.random);
  idsByService.set(first, ids);
  return ids;
}

const ISO_DATE = /^\d{4}-\d\d-\d\d/;

/** The present, written as `others` write their dates. Undefined if they have none. */
export function dateLike(others: readonly { date?: string }[], now: string): string | undefined {
  const model = others.find(({ date }) => date)?.date;
  if (model === undefined) return others.length > 0 ? undefined : now;
  const [, separator, time = "", rest = ""] = /^[\d-]{10}([T ])(\d\d:\d\d(?::\d\d)?)(.*)$/.exec(model) ?? [];
  if (separator) return now.slice(0, 10) + separator + now.slice(11, 11 + time.length) + rest;
  const [mailForm, zone] = /^\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d( .+)$/.exec(model) ?? [];
  return mailForm && zone ? new Date(now).toUTCString().replace(" GMT", zone) : now.slice(0, 10);
}

/** The fields that tell when a record was made, unlike `due`. */
const MADE = /^(date|time|when|at|timestamp|(created|opened|sent|posted|added|received)(_?(at|on))?)$/i;

function dateOf(row: Row): number | undefined {
  const [, text] =
    Object.entries(row).find(([key, value]) => MADE.test(key) && typeof value === "string") ?? [];
  // Other forms are read in the machine's own way, and would not be the same everywhere.
  if (ISO_DATE.test(String(text)))
    return Number(String(text).replace(/\D/g, "").slice(0, 14).padEnd(14, "0"));
  return undefined;
}

function numberOf({ id }: Row): number | undefined {
  const digits = NUMBERED.exec(String(id))?.[2];
  return digits === undefined ? undefined : Number(digits);
}

/** Below 0 if the values mostly fall, and above 0 if they mostly rise. */
function trend(rows: readonly Row[], measure: (row: Row) => number | undefined): number {
  const values = rows.flatMap((row) => measure(row) ?? []);
  return values.reduce((sum, value, at) => sum + Math.sign(value - (values[at - 1] ?? value)), 0);
}

/** Puts a record where its list's order wants it. The first of `models` that shows an order decides. */
export function addInOrder<Item extends Row>(
  list: Item[],
  record: Item,
  models: readonly (readonly Row[])[],
  { around }: Context,
): void {
  const trends = [dateOf, numberOf].flatMap((measure) => models.map((rows) => trend(rows, measure)));
  const order = (around.edition >= 2 && trends.find(Boolean)) || 0;
  const [date = Number.POSITIVE_INFINITY] = [dateOf(record)];
  const comesAfter = (other: Row): boolean =>
    order < 0 ? (dateOf(other) ?? 0) <= date : order > 0 && (dateOf(other) ?? 0) > date;
  const place = list.findIndex(comesAfter);
  list.splice(place < 0 ? list.length : place, 0, record);
}
