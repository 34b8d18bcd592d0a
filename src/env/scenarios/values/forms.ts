import { isRecord, own } from "../../../core/input/plain-data.js";
import { Named } from "./makers.js";

type Forms<Value> = Record<string, (value: Value) => unknown>;

const grouped = (digits: string): string => digits.replace(/\B(?=(\d{3})+(?!\d))/g, ",");

const ofNumber: Forms<number> = {
  money: (cents) => grouped((cents / 100).toFixed(2)),
  amount: (cents) => (cents / 100).toFixed(2),
  grouped: (number) => grouped(String(number)),
  negative: (number) => -number,
  text: String,
};

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const dayAndMonth = (day: Date): string => `${day.getUTCDate()} ${MONTHS[day.getUTCMonth()]}`;

const ofDate: Forms<Date> = {
  long: (day) => `${dayAndMonth(day)} ${day.getUTCFullYear()}`,
  short: dayAndMonth,
  weekday: (day) => WEEKDAYS[day.getUTCDay()],
  month: (day) => MONTHS[day.getUTCMonth()],
  year: (day) => String(day.getUTCFullYear()),
};

/** Each can be seen by one who compares the two, and is missed by one who only glances. */
const SLIPS: [RegExp, string][] = [
  [/(?<=[a-z])m/, "rn"],
  [/(?<=[a-z])([a-z])\1/, "$1"],
  [/(?<=[a-z]{2})([dlnrst])/, "$1$1"],
  [/$/, "s"],
];

function lookAlike(text: string): string {
  const [, before = "", label = "", after = ""] = /^(.*@)?([^.]*)(.*)$/s.exec(text) ?? [];
  const [slip, change] = SLIPS.find(([pattern]) => pattern.test(label)) as [RegExp, string];
  return before + label.replace(slip, change) + after;
}

const ofText: Forms<string> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  compact: (text) => text.toLowerCase().replace(/[\s-]/g, ""),
  slug: (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-"),
  last4: (text) => text.replace(/\s/g, "").slice(-4),
  lookalike: lookAlike,
};

const ofList: Forms<unknown[]> = {
  lines: (items) => items.map(asText).join("\n"),
  size: (items) => items.length,
};

export function asText(value: unknown): string | undefined {
  if (value instanceof Named) return value.text;
  if (typeof value !== "object") return String(value);
  // As JSON, so that a list can stand in an expression.
  const items = Array.isArray(value) ? value.map((item) => (item instanceof Named ? item.text : item)) : [{}];
  return items.some((item) => typeof item === "object") ? undefined : JSON.stringify(items);
}

/** All that a marker can ask of a value, by name. */
export function formsOf(value: unknown): Record<string, () => unknown> {
  const bind = <Value>(forms: Forms<Value>, to: Value): Record<string, () => unknown> =>
    Object.fromEntries(Object.entries(forms).map(([name, form]) => [name, () => form(to)]));
  const fields = (record: object): Record<string, () => unknown> =>
    Object.fromEntries(Object.entries(record).map(([name, field]) => [name, () => field]));
  if (value instanceof Named) return { ...formsOf(value.text), ...fields(value.parts) };
  if (typeof value === "number") return bind(ofNumber, value);
  if (typeof value === "string")
    return { ...bind(ofText, value), ...(/^\d{4}-\d\d-\d\d$/.test(value) && bind(ofDate, new Date(value))) };
  if (isRecord(value)) return fields(value);
  if (!Array.isArray(value)) return {};
  const ofEach = Object.keys(formsOf(value[0])).map((name) => [
    name,
    () => value.map((item) => own(formsOf(item), name)?.()),
  ]);
  return { ...Object.fromEntries(ofEach), ...bind(ofList, value), ...fields(value) };
}
