import { isRecord, jsonIn } from "../../core/input/plain-data.js";
import type { Path } from "../../core/input/source.js";
import { separateWords } from "../../core/input/spelling.js";
import { PROSE } from "../../env/world/expression/destinations.js";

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

/** The key that holds it, as it is written. */
export const keyOf = ({ path }: Field): string => String(path.findLast((key) => typeof key === "string"));

const LABELLED =
  /(?:^|[,;|{] ?)[\s>*'"-]*(\p{L}[\p{L}\d _]{0,30}?)[*'"]*(?:: |:\*\* |=) *(.+?)(?=[,;|] ?['"]?\p{L}[\p{L} _]{0,30}['"]?(?:: |=)|$)/gu;
const LONGEST_LINE = 1000;

/** What a text shows in tables and after labels, as in "Login: kim". */
function recordsInText(text: string): Record<string, string>[] {
  const bare = (cell: string): string => cell.replace(/^[\s*`'"]+/, "").replace(/[\s*`'",}]+$/, "");
  const labelled: [string, string][] = [];
  const rows: [string, string][][] = [];
  let header: string[] | undefined;
  for (const line of text.split("\n").map((one) => one.trim().slice(0, LONGEST_LINE))) {
    const cells = /^\|.*\|$/.test(line) ? line.slice(1, -1).split("|").map(bare) : undefined;
    const [first = "", second = ""] = cells ?? [];
    if (!cells) {
      header = undefined;
      for (const [, key = "", value = ""] of line.matchAll(LABELLED)) labelled.push([key, bare(value)]);
    } else if (!header) header = cells;
    else if (/^:?-+:?$/.test(first)) continue;
    else if (cells.length === 2 && !/\d{2}/.test(first)) labelled.push([first, second]);
    else rows.push(header.map((key, at) => [key, cells[at] ?? ""]));
  }
  return [labelled, ...rows].map((entries) => Object.fromEntries(entries.toReversed()));
}

/** The fields of a tool's answer, whether it is data or text. Prose has none. */
export function answerFields(result: unknown): Field[] {
  if (typeof result !== "string") return fieldsIn(result);
  if (/^\S+$/.test(result) && typeof jsonIn(result) !== "object") return fieldsIn(result);
  const [labelled, ...rows] = recordsInText(result);
  return [...fieldsIn(labelled).reverse(), ...rows.flatMap((row, at) => fieldsIn(row, [at]).reverse())];
}

/** A copy with another value at that path. */
export function withValue<Data>(data: Data, [key, ...rest]: Path, value: unknown): Data {
  if (key === undefined) return value as Data;
  if (Array.isArray(data)) return data.with(Number(key), withValue(data[Number(key)], rest, value)) as Data;
  return { ...data, [key]: withValue((data as Record<PropertyKey, unknown>)[key], rest, value) };
}

/** An agent words it as it likes, or a person did. */
export const isFreeText = ({ name, value }: Field): boolean =>
  typeof value === "string" && (PROSE.test(name) || value.split(/\s+/).length > 6);

export const isDate = ({ value }: Field): boolean => /^\d{4}-\d\d-\d\d/.test(String(value));

export const isPhone = ({ value }: Field): boolean =>
  /^[+0(][\d ()-]{8,20}$/.test(String(value)) && /[+ (-]/.test(String(value));

export const NAMES_ID =
  /\b(ids?|number|ref|reference|sku|iban|username|login|email|recipients?|payee|beneficiary)$|(nummer|\bnr|\bn[uú]mero)$/;

/** It names one thing, such as an order or an account. */
export function isId(field: Field): boolean {
  const text = String(field.value);
  if (!/^[^\s"\\]{1,80}$/.test(text) || isDate(field) || isFreeText(field)) return false;
  if (/^[^@/]+@[^@/]+\.\w+$/.test(text) || NAMES_ID.test(field.name)) return true;
  return (
    /\d/.test(text) &&
    /\p{L}/u.test(text) &&
    text.length >= 3 &&
    !/\b(path|file|url|time|amount)/.test(field.name)
  );
}
