import { jsonIn } from "./plain-data.js";

export interface FoundJson {
  /** Up to the bracket that closes it. */
  text: string;
  start: number;
  end: number;
  /** Undefined if it is not JSON after all. */
  value: unknown;
}

/**
 * The object or list that opens at `start` in a model's reply, or undefined if it never closes. Only slips that can mean
 * one thing are mended: a line break in a string, and a comma after the last entry unless `isStrict`. A library that
 * repairs JSON would also finish a reply that was cut off, and so make up an answer.
 */
export function readJsonAt(reply: string, start: number, { isStrict = false } = {}): FoundJson | undefined {
  let depth = 0;
  let isInString = false;
  let mended = "";
  for (let at = start; at < reply.length; at++) {
    const char = reply.charAt(at);
    if (isInString) {
      if (char === "\\") mended += char + reply.charAt(++at);
      else mended += char < " " ? JSON.stringify(char).slice(1, -1) : char;
      isInString = char !== '"';
      continue;
    }
    if (char !== "," || isStrict || !closesAt(reply, at + 1)) mended += char;
    if (char === '"') isInString = true;
    else if (char === "{" || char === "[") depth++;
    else if ((char === "}" || char === "]") && --depth === 0)
      return { text: reply.slice(start, at + 1), start, end: at + 1, value: jsonIn(mended) };
  }
  return undefined;
}

const CLOSING = /\s*[}\]]/y;

function closesAt(reply: string, at: number): boolean {
  CLOSING.lastIndex = at;
  return CLOSING.test(reply);
}

/**
 * The objects that start where the global pattern `opening` matches: by default, the outermost. What lies inside one
 * that is broken or unclosed is not looked at.
 */
export function findObjects(reply: string, opening = /\{\s*"/g): FoundJson[] {
  const found: FoundJson[] = [];
  for (const { index } of reply.matchAll(opening)) {
    if (index < (found.at(-1)?.end ?? 0)) continue;
    const object = readJsonAt(reply, index);
    if (!object) break;
    found.push(object);
  }
  return found;
}
