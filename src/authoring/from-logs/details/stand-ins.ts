// Made-up values in the form of real ones. None is worked out from the value that it replaces, so none can be undone.
import { type Random, randomText } from "../../../core/stats/random.js";
import { passesLuhn } from "./find-details.js";

const OPENINGS = "Al Bel Cor Dar El Fen Gal Hal Il Jor Kel Lor Mar Nor Or Per Ros Sel Tal Val Wen Yar".split(
  " ",
);
const ENDINGS = "bry dane dric fal lyss mere mund quist rath rith sett thorn vane vik wyth zel".split(" ");
const MIDDLES = "a e i o".split(" ");

const pick = (list: readonly string[], random: Random): string =>
  list[Math.floor(random() * list.length)] ?? "";

/** Longer with each try, so that there is always a new one. */
export function madeUpName(random: Random, tries = 0): string {
  const middle = Array.from(
    { length: Math.floor(tries / 3) },
    () => `${pick(MIDDLES, random)}${pick(["l", "r", "n"], random)}`,
  );
  return `${pick(OPENINGS, random)}${middle.join("")}${pick(ENDINGS, random)}`;
}

/** Other digits in the same places. The first stays, so that a number keeps its length and its kind. */
export function otherDigits(text: string, random: Random): string {
  let place = 0;
  const kept = text.replace(/\D/g, "").length > 8 ? 1 : 0;
  return text.replace(/\d/g, (digit) =>
    place++ < kept ? digit : randomText(place === 1 ? "123456789" : "0123456789", 1, random),
  );
}

export function otherCard(digits: string, random: Random): string {
  const body = otherDigits(digits, random).slice(0, -1);
  return body + [..."0123456789"].find((last) => passesLuhn(body + last));
}

/** It keeps a prefix such as `sk-`, and the class of each character. */
export function otherKey(key: string, random: Random): string {
  const prefix =
    (key.length >= 20 &&
      /^(?:[A-Za-z]{2,4}[-_](?:live_|test_|ant-|proj-)?|AKIA|-----[A-Z ]+-----)/.exec(key)?.[0]) ||
    "";
  const letters = /^[\da-f-]+$/i.test(key) ? "abcdef" : "abcdefghijklmnopqrstuvwxyz";
  const other = (character: string): string => {
    if (/\d/.test(character)) return randomText("123456789", 1, random);
    return randomText(character === character.toLowerCase() ? letters : letters.toUpperCase(), 1, random);
  };
  return prefix + key.slice(prefix.length).replace(/[\p{L}\d]/gu, other);
}

export function otherStreet(street: string, random: Random): string {
  const KIND =
    /^(?:street|st|avenue|ave|road|rd|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|terrace|close|square|parkway|rue|via|calle|de|la|suite|apt)$/i;
  return otherDigits(street, random).replace(/\p{L}{2,}/gu, (word) =>
    KIND.test(word) ? word : madeUpName(random),
  );
}

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** The year, month and day. With slashes or dots the order may be wrong, which does no harm to a stand-in. */
export function readDay(text: string): [number, number, number] | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const named = MONTHS.findIndex((month) => text.toLowerCase().includes(month.slice(0, 3).toLowerCase())) + 1;
  const year = numbers.find((number) => number > 1000);
  const [first, second] = numbers.filter((number) => number !== year);
  if (year === undefined || first === undefined) return undefined;
  if (named > 0) return [year, named, first];
  if (second === undefined) return undefined;
  return first > 12 || (text.includes(".") && numbers[0] !== year)
    ? [year, second, first]
    : [year, first, second];
}

/** The ways to write a day, always in the same order. */
export function spellDay([year, month, day]: readonly [number, number, number]): string[] {
  const [mm, dd] = [month, day].map((number) => String(number).padStart(2, "0"));
  const name = MONTHS[month - 1] ?? "";
  const nth = `${day}${(day < 11 || day > 13) && ["", "st", "nd", "rd"][day % 10] ? ["", "st", "nd", "rd"][day % 10] : "th"}`;
  const named = [name, name.slice(0, 3)].flatMap((word) =>
    [day, nth, dd].flatMap((one) => [
      `${word} ${one}, ${year}`,
      `${word} ${one} ${year}`,
      `${one} ${word} ${year}`,
    ]),
  );
  const numbered = ["/", "."].flatMap((mark) =>
    [
      [mm, dd, year],
      [dd, mm, year],
      [month, day, year],
      [day, month, year],
      [year, mm, dd],
    ].map((parts) => parts.join(mark)),
  );
  return [`${year}-${mm}-${dd}`, ...named, ...numbered];
}
