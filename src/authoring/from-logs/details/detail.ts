export const detailKinds = [
  "keys",
  "names",
  "emails",
  "phones",
  "addresses",
  "birthDates",
  "numbers",
] as const;
export type DetailKind = (typeof detailKinds)[number];

export interface Detail {
  kind: DetailKind;
  value: string;
  /** Where a kind has several forms that are replaced differently. */
  form?: "login" | "postcode" | "ip";
  /** Only its place suggests a name, so it is none if the log also uses it as a word. */
  isGuess?: boolean;
}

const PLAIN: Record<string, string> = { ß: "s", ł: "l", Ł: "l", ø: "o", Ø: "o", ı: "i", "’": "'" };

/** In lower case and without accents, with each character in its place. */
export const fold = (text: string): string =>
  text
    .replace(/[\u00c0-\u024f\u1e00-\u1eff’]/g, (one) => PLAIN[one] ?? one.normalize("NFD").charAt(0))
    .toLowerCase();

/** A pattern for any of a list with commas. */
export const anyOf = (list: string): string => `(?:${list.trim().split(/,\s+/).join("|")})`;

/** The first group of each match. */
export const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([whole, group]) => group ?? whole);

/** Not within a word or a number, though it may follow an escape such as `\n` or `%20`. */
export const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;
