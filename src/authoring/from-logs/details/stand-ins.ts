// Made-up values in the form of real ones. None is worked out from the value that it replaces, so none can be undone.
import { pick, type Random, randomText, upTo } from "../../../core/stats/random.js";
import { checksumsOf } from "./checksums.js";
import { STREET_ENDING, STREET_WORD } from "./forms.js";

const OPENINGS = "Al Bel Cor Dar El Fen Gal Hal Il Jor Kel Lor Mar Nor Or Per Ros Sel Tal Val Wen Yar".split(
  " ",
);
const ENDINGS = "bry dane dric fal lyss mere mund quist rath rith sett thorn vane vik wyth zel".split(" ");
const MIDDLES = "a e i o".split(" ");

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

/** Other digits, with each checksum that the real ones have. A short code gets other letters too. */
export function otherCode(code: string, random: Random): string {
  const checksums = checksumsOf(code);
  const isNamed = checksums.length > 0 || /^[A-Z]{2}\d\d[A-Z\d]{11}/.test(code);
  // An IBAN's letters name its country and bank. A Chinese id has a year of birth.
  const kept = /^\d{6}(?:19|20)\d{9}[\dX]$/.test(code) ? 8 : 0;
  for (;;) {
    const digits = code.slice(0, kept) + otherDigits(code.slice(kept), random);
    const other = isNamed ? digits : digits.replace(/[A-Z]/g, () => randomText("ABEHJLNPRSTWXY", 1, random));
    if (checksums.every((holds) => holds(other))) return other;
  }
}

/** In the ranges that are kept for tests and documents, so that it is nobody's. */
export function otherIp(address: string, random: Random): string {
  return address.includes(":")
    ? `2001:db8:${upTo(0xfffe, random).toString(16)}::${upTo(0xfffe, random).toString(16)}`
    : `198.18.${upTo(254, random)}.${upTo(254, random)}`;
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

const ENDING = new RegExp(`${STREET_ENDING}$`);

export function otherStreet(street: string, random: Random, nameFor: (word: string) => string): string {
  return otherDigits(street, random).replace(/(?<!\d)\p{L}{2,}|\p{Lo}+/gu, (word) =>
    STREET_WORD.test(word) ? word : nameFor(word) + (ENDING.exec(word)?.[0] ?? ""),
  );
}
