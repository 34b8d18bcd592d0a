import { isRecord } from "../../../../core/input/plain-data.js";
import { separateWords } from "../../../../core/input/spelling.js";

/** What proves who someone is. Nothing about such a value is a trivial difference. */
const CREDENTIAL = /\b(pass ?(word|code|phrase)?|pwd|pin|otp|token|secret|key|code|cvv|cvc|ssn|signature)\b/;

export const isCredential = (name: string): boolean => CREDENTIAL.test(separateWords(name));

/** Equal for calls that differ only in the order of their keys, or in a null for a key left out. */
export function exactKey(tool: string, args: unknown): string {
  return keyOf(tool, args, (leaf) => leaf ?? undefined);
}

/** Also equal across case, spacing, 7 for "7", and an empty value for a key left out. */
export function looseKey(tool: string, args: unknown): string {
  return keyOf(tool, args, (leaf, name) => {
    if (leaf == null || leaf === "" || (Array.isArray(leaf) && leaf.length === 0)) return undefined;
    if (typeof leaf === "object") return leaf;
    return isCredential(name) ? String(leaf) : looseText(leaf);
  });
}

export const looseText = (leaf: unknown): string =>
  String(leaf).normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();

function keyOf(tool: string, args: unknown, plain: (value: unknown, name: string) => unknown): string {
  const tidy = (written: unknown, name: string): unknown => {
    const value = plain(typeof written === "bigint" ? String(written) : written, name);
    if (Array.isArray(value)) return value.map((item) => tidy(item, name));
    if (!isRecord(value)) return value;
    const keys = Object.keys(value).sort();
    return Object.fromEntries(keys.map((key) => [key, tidy(value[key], key)]));
  };
  return JSON.stringify([tool, tidy(args ?? {}, "")]);
}
