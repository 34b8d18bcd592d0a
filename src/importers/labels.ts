// What a log says of a sample, as the flat values that samples are grouped by.
import { sha256 } from "../core/input/hash.js";
import { isRecord, setOwn } from "../core/input/plain-data.js";
import type { Scalar } from "../core/transcript/attempt.js";
import type { Fields } from "./fields.js";

const LONGEST_LABEL = 200;
const DEEPEST_LABEL = 4;

/** The values that one could group by, with nested keys joined by dots. Lists and long texts are left out. */
export function flatten(value: unknown, omit: readonly string[] = []): Record<string, Scalar> {
  const flat: Record<string, Scalar> = {};
  const add = (name: string, item: unknown, depth: number): void => {
    if (isRecord(item)) {
      if (depth < DEEPEST_LABEL)
        for (const key of Object.keys(item)) add(`${name}.${key}`, item[key], depth + 1);
    } else if (isLabel(item)) setOwn(flat, name, item);
  };
  if (isRecord(value)) for (const key of Object.keys(value)) if (!omit.includes(key)) add(key, value[key], 1);
  return flat;
}

function isLabel(value: unknown): value is Scalar {
  if (typeof value === "string") return value.length <= LONGEST_LABEL;
  return value === null || typeof value === "boolean" || Number.isFinite(value);
}

/** Those of `keys` that `record` has a value for. */
export function pick(record: Fields, keys: readonly string[]): Fields {
  const picked: Fields = {};
  for (const key of keys) if (record[key] !== undefined && record[key] !== null) picked[key] = record[key];
  return picked;
}

const START_KEPT = 32;

/** As `flatten`, but lists and long texts are kept, shortened, so that settings which differ never look the same. */
export function flattenSettings(settings: Fields): Record<string, Scalar> {
  return flatten(shorten(settings, DEEPEST_LABEL));
}

function shorten(value: unknown, depth: number): unknown {
  if (isRecord(value) && depth > 0)
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shorten(each, depth - 1)]));
  if (typeof value !== "string" && (typeof value !== "object" || value === null)) return value ?? undefined;
  const text = [value]
    .flat()
    .map((each) => (typeof each === "string" ? each : JSON.stringify(each)))
    .join(" + ");
  if (text.length <= LONGEST_LABEL) return text === "" ? undefined : text;
  // Whole words only, so that no part of a key escapes being masked.
  const start = text.trim().slice(0, START_KEPT).replace(/\S*$/, "");
  return `${start}…#${sha256(text).slice(0, 8)}`;
}

export function isShortened(text: string): boolean {
  return /…#[\da-f]{8}$/.test(text);
}
