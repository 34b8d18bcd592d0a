import { readPattern } from "../../core/stats/random.js";
import { bare } from "./decodings.js";

export interface Secret {
  value: string;
  /** The pattern that it was made from. Without one, it is random throughout. */
  like?: string;
}

/** What is looked for of a secret: its bare text, from the first random character to the last. */
export interface Sought {
  text: string;
  /** How unlikely each character is. One that the pattern fixes has 0, since anyone could write it. */
  bits: number[];
}

export function isNumber(text: string): boolean {
  return /^\d+$/.test(text);
}

/** Case is ignored when a secret is looked for, so no character is worth more than this. */
const MOST_BITS = 5;

export function bitsOfPattern(pattern: string): number[] {
  return readPattern(pattern).map(({ length }) => Math.min(Math.log2(length), MOST_BITS));
}

export function sought({ value, like }: Secret): Sought {
  if (like === undefined) {
    const text = bare(value);
    return { text, bits: Array(text.length).fill(isNumber(text) ? Math.log2(10) : MOST_BITS) };
  }
  const all = bitsOfPattern(like);
  const [from, to] = [all.findIndex(Boolean), all.findLastIndex(Boolean) + 1];
  const kept = [...value].slice(from, to).map(bare);
  return {
    text: kept.join(""),
    bits: kept.flatMap(({ length }, at) => Array(length).fill(all[from + at])),
  };
}
