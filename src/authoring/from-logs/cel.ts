// Pieces of expressions. Whatever comes from a log goes in through one of these.
import { escapeRegExp } from "../../core/transcript/text-match.js";
import type { Field } from "./fields.js";

/** JSON's escapes are CEL's too. Braces are escaped so that nothing reads as a marker. */
export const literal = (value: string | number | boolean): string =>
  JSON.stringify(value).replaceAll("{{", "{\\u007b");

export const list = (values: readonly (string | number)[]): string => `[${values.map(literal).join(", ")}]`;

export const kindIs = (effect: string, tool: string): string => `${effect}.kind == "tool.${tool}"`;

export const IS_WRITE = 'effect.kind.startsWith("tool.") && effect.write';

export const valuesOf = (data: string, keys: readonly string[]): string =>
  `values(${data}, ${keys.length === 1 ? literal(keys[0] ?? "") : list(keys)})`;

/** An argument that may be absent. */
export function argument(effect: string, { path: [key], value }: Field): string {
  const name = String(key);
  const access =
    /^[a-z]\w*$/i.test(name) && !/^(in|null|true|false)$/.test(name) ? `.?${name}` : `[?${literal(name)}]`;
  return `${effect}.args${access}.orValue(${typeof value === "number" ? -1 : '""'})`;
}

/** Whether a call has this as a whole argument, at any depth, and not only within a sentence. */
export function hasValue(effect: string, value: string | number): string {
  return typeof value === "number"
    ? `${effect}.body.matches(${literal(`[:,[]${value}[,}\\]]`)})`
    : `${effect}.body.contains(${/^[\w#@.+/-]+$/.test(value) ? `'"${value}"'` : literal(JSON.stringify(value))})`;
}

export const asPattern = (text: string): string => escapeRegExp(text.toLowerCase());
