import { errorMessage } from "../../core/input/errors.js";
import { isDeeperThan } from "../../core/input/plain-data.js";

export const MAX_DEPTH = 500;
export const TOO_DEEP = `it is nested deeper than the limit of ${MAX_DEPTH} levels`;

/** `JSON.parse`, but Python's bare NaN and Infinity are null, and depth is limited so that a value is safe to walk. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = parseLeniently(text);
  } catch (error) {
    throw new Error(
      `this is not valid JSON: ${withoutRandomWords(errorMessage(error).replace(/[\s\p{Cc}]+/gu, " "))}`,
    );
  }
  if (isDeeperThan(MAX_DEPTH, value)) throw new Error(TOO_DEEP);
  return value;
}

/** V8 quotes a few characters round the fault: too few to tell a key by, and enough to give part of it away. */
function withoutRandomWords(message: string): string {
  return message.replace(/".*"/, (quoted) =>
    quoted.replace(/[^\s"{}[\],:]{6,}/g, (word) => (/^.[a-z_]+$/.test(word) ? word : "…")),
  );
}

function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 names the first character that it can't take.
    if (!/token '?[NI]\b|after minus sign/.test(errorMessage(error))) throw error;
    return JSON.parse(withoutBareNumbers(text));
  }
}

function withoutBareNumbers(text: string): string {
  const next = /"|-?(?:NaN|Infinity)/g;
  const parts: string[] = [];
  let copied = 0;
  for (let found = next.exec(text); found; found = next.exec(text)) {
    if (found[0] === '"') next.lastIndex = endOfString(text, found.index);
    else {
      parts.push(text.slice(copied, found.index), "null");
      copied = next.lastIndex;
    }
  }
  return parts.join("") + text.slice(copied);
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}
