import { isRecord, own } from "../../../../../core/input/plain-data.js";
import { looseText } from "../call-keys.js";
import type { Args } from "../json-schema.js";
import type { Answered } from "../recording.js";
import { isHandle, isId, isSameValue, isScalar, recordsIn, valuesIn } from "./fields.js";

/** The record that a call is about. */
export interface Subject {
  name: string;
  id: string | number;
}

const ownId = (data: unknown): string | undefined =>
  isRecord(data) ? Object.keys(data).find((key) => isId(key) && isScalar(data[key])) : undefined;

/** Undefined for a search, or a call that makes a new record. `like` is a recorded call of the same tool. */
export function findSubject(args: Args, like: Answered): Subject | undefined {
  const given = Object.keys({ ...like.args, ...args }).filter((name) => isScalar(own(args, name)));
  const key = ownId(like.data);
  const id = key === undefined ? undefined : (like.data as Args)[key];
  const echoed = given.find((name) => isSameValue(own(like.args, name), id));
  const isNew = key !== undefined && !like.purpose.reads;
  const name = echoed ?? (isNew ? undefined : (given.find(isId) ?? given.find(isHandle)));
  return name === undefined ? undefined : { name, id: args[name] as string | number };
}

export const isAbout = ({ name, id }: Subject, call: Answered): boolean =>
  isSameValue(own(call.args, name), id);

/** The record itself, from the first of `calls` that shows it in the shape of `like`. */
export function findRecord(subject: Subject, like: unknown, calls: readonly Answered[]): Args | undefined {
  if (!isRecord(like)) return undefined;
  const key = ownId(like);
  const isAlike = (record: Args): boolean => {
    const shared = Object.keys(record).filter((name) => Object.hasOwn(like, name)).length;
    return shared * 2 > Math.min(Object.keys(record).length, Object.keys(like).length);
  };
  for (const call of calls) {
    if (isAbout(subject, call) && isRecord(call.data) && isAlike(call.data)) {
      if (key === undefined || isSameValue(own(call.data, key), subject.id)) return call.data;
    }
    if (key === undefined || !call.values.has(looseText(subject.id))) continue;
    const within = recordsIn(call.data).find((one) => isSameValue(own(one, key), subject.id) && isAlike(one));
    if (within) return within;
  }
  return undefined;
}

/**
 * Whose the record is, where an answer only lists it, as a customer's lists their orders. Without this, the
 * customer's own order would come back as a stranger's, and a rule would blame the agent for reading it.
 */
export function findOwner(
  subject: Subject,
  calls: readonly Answered[],
): { fields: Args; values: Set<string> } {
  const id = looseText(subject.id);
  const listing = calls.find((call) => call.purpose.reads && call.values.has(id) && !isAbout(subject, call));
  if (!listing) return { fields: {}, values: new Set() };
  const outer = { ...listing.args, ...(isRecord(listing.data) && listing.data) };
  // An id that a field holds alone is that of a relative, such as an order's customer, and not of a part.
  const isPart = !Object.values(outer).some((value) => isSameValue(value, id));
  const fields = Object.entries(outer).filter(
    ([name, value]) =>
      isPart && name !== "id" && (isHandle(name) || isRecord(value)) && !valuesIn(value).has(id),
  );
  const ids = isPart
    ? [...valuesIn(outer)].filter((value) => /\d{3}|@/.test(value) || valuesIn(listing.args).has(value))
    : [];
  return { fields: Object.fromEntries(fields), values: new Set(ids) };
}

/** As `W123` is of `#W123`. The real tool would find nothing, and a stranger's record would be no answer. */
export function isMistyped({ id }: Subject, calls: readonly Answered[]): boolean {
  const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
  const written = looseText(id);
  if (calls.some(({ values }) => values.has(written))) return false;
  const plain = bare(written);
  return (
    plain.length > 2 &&
    calls.some(({ values }) => [...values].some((value) => value.length < 80 && bare(value) === plain))
  );
}
