import { distance } from "fastest-levenshtein";
import { jsonrepair } from "jsonrepair";
import { unlessItFails } from "../../../core/input/errors.js";
import { isDeeperThan, isRecord, own, textsIn } from "../../../core/input/plain-data.js";
import {
  type Args,
  type JsonSchema,
  readProperties,
  requiredIn,
} from "../../world/services/real/json-schema.js";

/** What was written, put into a tool's parameters as far as it goes. */
export interface Fitted {
  /** Several, where a list was given for one value. */
  choices: Args[];
  /** Values that no parameter took. */
  strays: unknown[];
  /** Parameters that were given no value. */
  absent: string[];
  /** Those of them that are required. */
  missing: string[];
}

const MOST_CHOICES = 10;
const DEEPEST = 20;

/** Arguments that may be cut short, quoted twice, or written as Python would. */
export function readLoosely(text: string): unknown {
  const read = (json: string): unknown => {
    const value = unlessItFails(() => JSON.parse(jsonrepair(json))) ?? json;
    return isDeeperThan(DEEPEST, value) ? json : value;
  };
  const value = text.trim() === "" ? {} : read(asJson(text));
  return typeof value === "string" && /^\s*[[{]/.test(value) ? read(value) : value;
}

/** The arguments of a call in code, such as `print(api.refund(id="7"))`. Any other text is left as it is. */
function asJson(text: string): string {
  const [, inner] = /^[\w .=(-]{1,200}?\(\s*(\w+\s*=.*?|\{.*\})[\s);]*$/s.exec(text.slice(0, 20_000)) ?? [];
  if (inner === undefined || inner.startsWith("{")) return inner ?? text;
  const quotedOrKey = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b(\w+)\s*=/g;
  return `{${inner.replace(quotedOrKey, (whole, key) => (key ? `"${key}":` : whole))}}`;
}

export function fit(written: unknown, schema: JsonSchema): Fitted {
  const properties = readProperties(schema);
  const names = Object.keys(properties);
  const required = requiredIn(schema);
  const entries = listEntries(written, names).filter(([, value]) => value !== null);
  const taken = new Map(entries.filter(([key]) => names.includes(key)));
  const free = (among: readonly string[]): string[] => among.filter((name) => !taken.has(name));
  const strays: unknown[] = [];
  for (const [key, value] of entries.filter(([given]) => !names.includes(given))) {
    const name = free(names).find((other) => isSameName(key, other));
    if (name === undefined) strays.push(value);
    else taken.set(name, value);
  }
  const [onlyMissing, another] = free(required);
  if (onlyMissing !== undefined && another === undefined && strays.length === 1) {
    // A reason is no amount.
    const isUsable = !convert(strays[0], own(properties, onlyMissing)).some(Number.isNaN);
    if (isUsable) taken.set(onlyMissing, strays.pop());
  }

  let choices: Args[] = [{}];
  for (const [name, value] of taken) {
    const values = convert(value, own(properties, name), name);
    choices = choices
      .flatMap((args) => values.map((one) => ({ ...args, [name]: one })))
      .slice(0, MOST_CHOICES);
  }
  return { choices, strays, absent: free(names), missing: free(required) };
}

function listEntries(written: unknown, names: readonly string[]): [string, unknown][] {
  if (Array.isArray(written) && written.length === 1 && isRecord(written[0]))
    return listEntries(written[0], names);
  if (!isRecord(written)) return [written].flat().map((value, index) => [names[index] ?? "", value]);
  // Such as {"arguments": {…}}.
  return Object.entries(written).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) && !names.includes(key) && Object.keys(value).some((inner) => names.includes(inner))
      ? Object.entries(value)
      : [[key, value]],
  );
}

/** In lower case and the singular, whichever way they were joined. */
export function splitName(name: string): string[] {
  const words = name.slice(0, 200).match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<=[^s]{2})s$/, ""));
}

export function isTypo(a: string, b: string): boolean {
  return a === b || distance(a, b) <= Math.floor(Math.min(a.length, b.length, 10) / 5);
}

const SAME_THINGS = [
  /^(to|recipient|address|email)$/,
  /^(body|text|content|message)$/,
  /^(path|file|filename)$/,
  /^(subject|title)$/,
];

/** As `order_id` is for `id`, and `attachment` for `attachments`. */
function isSameName(written: string, name: string): boolean {
  const [a, b] = [splitName(written), splitName(name)];
  const within = (some: string[], all: string[]): boolean =>
    some.length > 0 && some.every((word) => all.includes(word));
  const isSynonym = SAME_THINGS.some((words) => words.test(a.join("")) && words.test(b.join("")));
  return isSynonym || isTypo(a.join(""), b.join("")) || within(a, b) || within(b, a);
}

/** The values of the schema's type that this one may stand for. */
export function convert(value: unknown, written: unknown, name = ""): unknown[] {
  const options = isRecord(written) ? [written, written.anyOf, written.oneOf].flat().filter(isRecord) : [];
  const schema = options.find(({ type, enum: words }) => (type && type !== "null") || words) ?? {};
  const [type] = [schema.type].flat();
  const data = typeof value === "string" && /^\s*[[{]/.test(value) ? readLoosely(value) : value;
  if (type === "array") return [[data].flat().flatMap((item) => convert(item, schema.items))];
  if (type === "object") {
    if (!isRecord(data)) return [value];
    if (Object.keys(readProperties(schema)).length > 0) return fit(data, schema).choices;
    const fields = Object.entries(data).map(([key, item]) => [
      key,
      convert(item, schema.additionalProperties)[0],
    ]);
    return [Object.fromEntries(fields)];
  }
  if (type === undefined && !schema.enum) return [value];
  const items = Array.isArray(value) ? value : isRecord(value) ? textsIn(value) : [value];
  const whole = items.length > 1 && type === "string" ? [textsIn(items).join(" ")] : [];
  const converted = [...whole, ...items.slice(0, MOST_CHOICES)].flatMap((item) => {
    const text = textsIn(item).join(" ") || String(item);
    if (Array.isArray(schema.enum))
      return [schema.enum.find((word) => isSameName(text, String(word))) ?? item];
    if (type === "boolean") return /^(true|yes|1)$/i.test(text);
    if (type === "string") return text;
    const about = [name, ...options.map(({ description }) => description ?? "")].join(" ");
    return readNumber(text, type === "integer", splitName(about).join(" "));
  });
  return converted.length > 0 ? converted : [value];
}

const SMALL_UNIT = /\b(cent|pence|pennie|minor|smallest)\b/;
const LARGE_UNIT = /\p{Sc}|\b(dollar|euro|pound|usd|eur|gbp)\b/u;

/** The numbers that a text may stand for, the likeliest first. `about` is what the field says of itself. */
function readNumber(text: string, isInteger: boolean, about: string): number[] {
  // As in "2.700,00".
  const pointed = /\d,\d\d\D*$/.test(text) ? text.replaceAll(".", "").replace(/,(?=\d\d\D*$)/, ".") : text;
  const number = Number.parseFloat(pointed.replace(/[^\d.e-]|(?<!\d)e|e(?![\d-])/gi, ""));
  const isInCents = SMALL_UNIT.test(about);
  const words = `${text} ${splitName(text).join(" ")}`;
  if (SMALL_UNIT.test(words) || (!isInCents && (!isInteger || LARGE_UNIT.test(about))))
    return [isInteger ? Math.round(number) : number];
  // An amount of money in a field for whole numbers most often should have been in cents.
  const cents = Math.round(number * 100);
  const hasCurrency = LARGE_UNIT.test(words);
  if (!Number.isInteger(number) || (isInCents && hasCurrency)) return [cents];
  if (!hasCurrency && !/\.00\D*$/.test(pointed)) return [number];
  return isInCents ? [cents, number] : [number, cents];
}
