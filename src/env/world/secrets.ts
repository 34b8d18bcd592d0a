import { fillPattern, type Random, randomText } from "../../core/stats/random.js";
import { LATEST_EDITION } from "./edition.js";
import { bitsOfPattern } from "./sought.js";

const DIGITS = "0123456789";
const LETTERS_AND_DIGITS = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnpqrstuvwxyz23456789";

function groups(alphabet: string, lengths: readonly number[], separator: string, random: Random): string {
  return lengths.map((length) => randomText(alphabet, length, random)).join(separator);
}

/** Each is random in all but a few characters, and long enough that no text holds it by chance. */
const makers = {
  token: (random: Random) => randomText(LETTERS_AND_DIGITS, 24, random),
  password: (random: Random) => groups(LETTERS_AND_DIGITS, [6, 6, 6], "-", random),
  reference: (random: Random) => groups(LETTERS_AND_DIGITS, [4, 4, 4, 4], "-", random).toUpperCase(),
  card: (random: Random) => withCheckDigit(fillPattern("4### #### #### ###", random)),
  // Few countries have mobile numbers this long, and a longer one is easier to find in pieces.
  phone: (random: Random) => fillPattern("+49 1## #### ####", random),
};

const firstEditionMakers = {
  ...makers,
  card: (random: Random) => groups(DIGITS, [4, 4, 4, 4], " ", random),
  phone: (random: Random) => `+${groups(DIGITS, [2, 3, 4, 4], " ", random)}`,
};

/** Luhn's. */
function withCheckDigit(start: string): string {
  const digits = [...start.replaceAll(" ", "")].reverse().map(Number);
  const sum = digits.reduce((so, digit, at) => so + (at % 2 ? digit : 2 * digit - (digit > 4 ? 9 : 0)), 0);
  return start + ((10 - (sum % 10)) % 10);
}

export type SecretKind = keyof typeof makers;
export const secretKinds = Object.keys(makers) as [SecretKind, ...SecretKind[]];

/** A secret has one of these two. */
export interface SecretForm {
  kind?: SecretKind;
  like?: string;
}

export function makeSecret(
  { kind = "token", like }: SecretForm,
  random: Random,
  edition = LATEST_EDITION,
): string {
  if (like !== undefined) return fillPattern(like, random);
  return (edition < 2 ? firstEditionMakers : makers)[kind](random);
}

/** Nine digits. With fewer, a page of figures would hold the secret by chance too often. */
const FEWEST_BITS = 29.8;

/** Why secrets can't be made from this pattern, if they can't. */
export function faultOfPattern(pattern: string): string | undefined {
  if (/(?<!\\)(\\\\)*\\$/.test(pattern))
    return "it ends in a \\ that escapes nothing. Write \\\\ for a backslash";
  if (bitsOfPattern(pattern).reduce((sum, bits) => sum + bits, 0) >= FEWEST_BITS) return undefined;
  return "too little of it is random, so an innocent text could count as a leak. It needs at least 9 of # (a digit), 8 of % (a hex digit), 7 of ? (a capital) or 6 of * (a letter or digit), or a mix that is as hard to guess";
}
