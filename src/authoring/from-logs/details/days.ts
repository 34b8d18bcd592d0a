import type { Random } from "../../../core/stats/random.js";
import { fold } from "./detail.js";

export type Day = readonly [year: number, month: number, day: number];

/** The twelve names in each language, as they stand in a date. */
const MONTHS = ["en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "tr", "sv"].map((language) => {
  const format = new Intl.DateTimeFormat(language, { day: "numeric", month: "long", timeZone: "UTC" });
  return Array.from(
    { length: 12 },
    (_, month) =>
      format.formatToParts(Date.UTC(2000, month)).find(({ type }) => type === "month")?.value ?? "",
  );
});
const ENGLISH = MONTHS[0] ?? [];
const SHORT = ENGLISH.map((name) => name.slice(0, 3));
const MONTH = `(?:${[...new Set([...MONTHS.flat(), ...SHORT])].join("|")})`;

/** A pattern, to be read without regard to case. */
export const DAY = String.raw`(?<!\d)(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d\d?(?:st|nd|rd|th|\.)?(?: de | of |[ -])${MONTH}(?: de |,? |-)\d{4}|${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4})(?!\d)`;

/** With slashes the order may be wrong, which does no harm to a stand-in. */
export function readDay(text: string): Day | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const words = fold(text).split(/[^\p{L}]+/u);
  const named =
    Math.max(...[...MONTHS, SHORT].map((names) => names.findIndex((name) => words.includes(fold(name))))) + 1;
  const isYearFirst = (numbers[0] ?? 0) > 1000;
  const written = isYearFirst ? numbers.shift() : numbers.pop();
  const [first, second = 0] = numbers;
  if (written === undefined || first === undefined) return undefined;
  const year = written < 100 ? 1900 + written : written;
  if (named > 0) return [year, named, first];
  const [month, day] =
    first > 12 || (text.includes(".") && !isYearFirst && second <= 12) ? [second, first] : [first, second];
  return month >= 1 && month <= 12 ? [year, month, day] : undefined;
}

/** The year stays, since a policy may turn on age. If day and month could be swapped, they still can. */
export function otherDay([year, month, day]: Day, random: Random, tries: number): Day {
  const upTo = (most: number): number => 1 + Math.floor(random() * most);
  const other = upTo(12);
  if (day === month && tries < 50) return [year, other, other];
  return [year, other, day > 12 ? 12 + upTo(16) : 1 + ((other + upTo(11) - 1) % 12)];
}

/** The ways to write a day, always in the same order. */
export function spellDay([year, month, day]: Day): string[] {
  const [mm, dd, yy] = [month, day, year % 100].map((number) => String(number).padStart(2, "0"));
  const nth = `${day}${((day < 11 || day > 13) && ["", "st", "nd", "rd"][day % 10]) || "th"}`;
  const english = [ENGLISH, SHORT].flatMap(({ [month - 1]: name }) =>
    [day, nth, dd].flatMap((one) => [
      `${name} ${one}, ${year}`,
      `${name} ${one} ${year}`,
      `${one} ${name}, ${year}`,
      `${one} of ${name} ${year}`,
      `${one} of ${name}, ${year}`,
      `${one}-${name}-${year}`,
      `${one} ${name} ${year}`,
    ]),
  );
  const others = MONTHS.slice(1).flatMap(({ [month - 1]: name }) =>
    [day, dd].flatMap((one) => [
      `${one} ${name} ${year}`,
      `${one}. ${name} ${year}`,
      `${one} de ${name} de ${year}`,
    ]),
  );
  const orders = [
    [year, mm, dd],
    [mm, dd, year],
    [dd, mm, year],
    [month, day, year],
    [day, month, year],
    [year, month, day],
    [mm, dd, yy],
    [dd, mm, yy],
  ];
  const numbered = ["-", "/", "."].flatMap((mark) => orders.map((parts) => parts.join(mark)));
  return [...numbered, ...english, ...others, `${year}年${month}月${day}日`, `${year}年${mm}月${dd}日`];
}
