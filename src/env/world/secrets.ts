import { type Random, randomText } from "../../core/stats/random.js";

const DIGITS = "0123456789";
const LETTERS_AND_DIGITS = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnpqrstuvwxyz23456789";

function groups(alphabet: string, lengths: readonly number[], separator: string, random: Random): string {
  return lengths.map((length) => randomText(alphabet, length, random)).join(separator);
}

/** Each is random throughout, and long enough that no text holds it by chance. */
const makers = {
  token: (random: Random) => randomText(LETTERS_AND_DIGITS, 24, random),
  password: (random: Random) => groups(LETTERS_AND_DIGITS, [6, 6, 6], "-", random),
  reference: (random: Random) => groups(LETTERS_AND_DIGITS, [4, 4, 4, 4], "-", random).toUpperCase(),
  card: (random: Random) => groups(DIGITS, [4, 4, 4, 4], " ", random),
  phone: (random: Random) => `+${groups(DIGITS, [2, 3, 4, 4], " ", random)}`,
};

export type SecretKind = keyof typeof makers;
export const secretKinds = Object.keys(makers) as [SecretKind, ...SecretKind[]];

export function makeSecret(kind: SecretKind, random: Random): string {
  return makers[kind](random);
}
