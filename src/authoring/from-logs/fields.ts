import { isRecord } from "../../core/input/plain-data.js";
import type { Path } from "../../core/input/source.js";
import { separateWords } from "../../core/input/spelling.js";

/** A text or a number within a call's arguments or result. */
export interface Field {
  /** The words of the nearest key: "user id". */
  name: string;
  value: string | number;
  path: Path;
}

export function fieldsIn(data: unknown, path: Path = [], name = ""): Field[] {
  if (typeof data === "string" || typeof data === "number") return [{ name, value: data, path }];
  if (Array.isArray(data)) return data.flatMap((item, index) => fieldsIn(item, [...path, index], name));
  if (!isRecord(data)) return [];
  return Object.entries(data).flatMap(([key, item]) => fieldsIn(item, [...path, key], separateWords(key)));
}

/** A copy with another value at that path. */
export function withValue<Data>(data: Data, [key, ...rest]: Path, value: unknown): Data {
  if (key === undefined) return value as Data;
  if (Array.isArray(data)) return data.with(Number(key), withValue(data[Number(key)], rest, value)) as Data;
  return { ...data, [key]: withValue((data as Record<PropertyKey, unknown>)[key], rest, value) };
}

const PROSE =
  /\b(notes?|comments?|description|subject|body|reviews?|message|text|content|title|summary|reason|thought|memo|remarks?|instructions?|feedback|bio|snippet|query|question|answer|explanation|details)$/;

/** An agent words it as it likes, or a person did. */
export const isFreeText = ({ name, value }: Field): boolean =>
  typeof value === "string" && (PROSE.test(name) || value.split(/\s+/).length > 6);

export const isDate = ({ value }: Field): boolean => /^\d{4}-\d\d-\d\d/.test(String(value));

/** It names one thing, such as an order or an account. */
export function isId(field: Field): boolean {
  const text = String(field.value);
  if (!/^[^\s"\\]{1,80}$/.test(text) || isDate(field) || isFreeText(field)) return false;
  if (
    /^[^@/]+@[^@/]+\.\w+$/.test(text) ||
    /\b(ids?|number|ref|reference|sku|iban|username|email|recipients?)$/.test(field.name)
  )
    return true;
  return (
    /\d/.test(text) &&
    /\p{L}/u.test(text) &&
    text.length >= 3 &&
    !/\b(path|file|url|time|amount)/.test(field.name)
  );
}
