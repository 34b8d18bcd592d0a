import { type Random, upTo } from "../../../core/stats/random.js";
import { captures, fold } from "./detail.js";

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
const SHORT = (MONTHS[0] ?? []).map((name) => name.slice(0, 3));
const NAMES = [...MONTHS, SHORT, SHORT.with(8, "Sept")];
const MONTH = String.raw`(?:${[...new Set(NAMES.flat())].join("|")})\.?`;
const NTH = String.raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:\d{4}|['’]?\d\d(?!:\d))`;
const FULL_YEAR = String.raw`(?:19|20)\d\d`;
const FORMS = [
  String.raw`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?`,
  String.raw`\d\d?[-/.]\d\d?[-/.]${YEAR}`,
  String.raw`[3-9]\d[-/.]\d\d?[-/.]\d`,
  String.raw`\d\d?[-/.]? \d\d?[-/.,]? ${FULL_YEAR}`,
  String.raw`${FULL_YEAR}[01]\d[0-3]\d|[0-3]\d[0-3]\d${FULL_YEAR}`,
  String.raw`${NTH}\.?(?: de | of |[ /-])?${MONTH}(?: de |,? |[/-])?${YEAR}`,
  `${MONTH}(?: the |[ /-])${NTH}(?:,? |[,/-])${YEAR}`,
  `${FULL_YEAR}[ /-]${MONTH}[ /-]${NTH}`,
];

/** A pattern, to be read without regard to case. */
export const DAY = String.raw`(?<!\d)(?:${FORMS.join("|")})(?!\d)`;

const ANY_DAY = new RegExp(`(?=(${DAY}))`, "gi");
const ONLY_DAY = new RegExp(`^${DAY}(?=$|T00:00)`, "i");
const PART = /\d+(?:st|nd|rd|th)?|\p{L}+/giu;
const NUMBERS = new Map(NAMES.flatMap((names) => names.map((name, at) => [fold(name), at + 1] as const)));
const monthOf = (word: string): number => NUMBERS.get(fold(word)) ?? 0;

/** One way to read a written date. Its year may have two digits. */
export interface Reading {
  day: Day;
  /** Another month and day, written in the same way. */
  write(other: Day): string;
}

function writeMonth(month: number, like: string, text: string): string {
  // "3. April" is German.
  const languages = NAMES.slice(/^\d+\. /.test(text) ? 1 : 0).filter(
    (names) => fold(names[monthOf(like) - 1] ?? "") === fold(like),
  );
  const name = (languages.find((names) => names.includes(like)) ?? languages[0] ?? SHORT)[month - 1] ?? "";
  return like === like.toUpperCase() ? name.toUpperCase() : name;
}

function readInOrder(text: string, order: string): Reading[] {
  const cut = order === "ymd" ? /^(\d{4})(\d\d)(\d\d)$/ : /^(\d\d)(\d\d)(\d{4})$/;
  const parted = text.replace(cut, "$1\0$2\0$3");
  const isPart = (word: string): boolean => /^\d/.test(word) || monthOf(word) > 0;
  const parts = (parted.match(PART) ?? []).filter(isPart);
  const [y = "", m = "", d = ""] = [..."ymd"].map((role) => parts[order.indexOf(role)]);
  const isNamed = !/^\d/.test(m);
  const [year, month, day] = [Number(y), isNamed ? monthOf(m) : Number(m), Number.parseInt(d, 10)];
  const isYear = /^\d{4}$/.test(y) || (/^\d\d$/.test(y) && (order !== "ymd" || year > 31));
  if (parts.length !== 3 || !isYear || !(month >= 1 && month <= 12 && day >= 1 && day <= 31)) return [];
  const isPadded = /^0/.test(m) || /^0/.test(d) || (m.length === 2 && d.length === 2);
  const digits = (number: number, like: string): string =>
    String(number).padStart(isPadded ? like.length : 1, "0");
  const write = ([, otherMonth, otherDay]: Day): string => {
    const nth = ((otherDay < 11 || otherDay > 13) && ["", "st", "nd", "rd"][otherDay % 10]) || "th";
    const written: Record<string, string> = {
      y,
      m: isNamed ? writeMonth(otherMonth, m, text) : digits(otherMonth, m),
      d: /\D/.test(d) ? otherDay + nth : digits(otherDay, d),
    };
    let at = 0;
    return parted
      .replace(PART, (word) => (isPart(word) ? (written[order.charAt(at++)] ?? word) : word))
      .replaceAll("\0", "");
  };
  return [{ day: [year, month, day], write }];
}

/** The likeliest comes first. */
export const readingsOf = (text: string): Reading[] =>
  (text.includes(".") ? ["ymd", "dmy", "mdy"] : ["ymd", "mdy", "dmy"]).flatMap((order) =>
    readInOrder(text, order),
  );

/** A day is known by its year in full, and by the last two digits. */
export const keysOf = ([year, month, day]: Day): string[] =>
  [year, year % 100].map((one) => [one, month, day].join());

/** Whether the value is a date that one of the texts has in any form. */
export function mentionsDay(texts: readonly string[], value: string): boolean {
  const written = ONLY_DAY.exec(value)?.[0];
  if (written === undefined) return false;
  const wanted = readingsOf(written).map(({ day }) => day);
  const isSame = (a: Day, b: Day): boolean => keysOf(a).includes(b.join()) || keysOf(b).includes(a.join());
  return texts
    .flatMap((text) => captures(text, ANY_DAY))
    .flatMap(readingsOf)
    .some(({ day }) => wanted.some((one) => isSame(one, day)));
}

/** The year stays, since a policy may turn on age. If day and month could be swapped, they still can. */
export function otherDay([year, month, day]: Day, random: Random, tries: number): Day {
  const other = upTo(12, random);
  if (day === month && tries < 50) return [year, other, other];
  return [year, other, day > 12 ? 12 + upTo(16, random) : 1 + ((other + upTo(11, random) - 1) % 12)];
}
