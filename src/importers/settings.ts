import { sha256 } from "../core/input/hash.js";
import { isRecord } from "../core/input/plain-data.js";
import type { Scalar } from "../core/transcript/attempt.js";
import { type Fields, flatten } from "./fields.js";

const LONGEST_VALUE = 200;
const START = 32;

/** As `flatten`, but lists and long texts are kept, shortened, so that settings which differ never look the same. */
export function flattenSettings(settings: Fields): Record<string, Scalar> {
  return flatten(shorten(settings, 4));
}

function shorten(value: unknown, depth: number): unknown {
  if (isRecord(value) && depth > 0)
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shorten(each, depth - 1)]));
  if (typeof value !== "string" && (typeof value !== "object" || value === null)) return value ?? undefined;
  const text = [value]
    .flat()
    .map((each) => (typeof each === "string" ? each : JSON.stringify(each)))
    .join(" + ");
  if (text.length <= LONGEST_VALUE) return text === "" ? undefined : text;
  // Whole words only, so that no part of a key escapes being masked.
  const start = text.trim().slice(0, START).replace(/\S*$/, "");
  return `${start}…#${sha256(text).slice(0, 8)}`;
}

export function isShortened(text: string): boolean {
  return /…#[\da-f]{8}$/.test(text);
}
