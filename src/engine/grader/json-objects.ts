import { unlessItFails } from "../../core/input/errors.js";

export interface FoundObject {
  text: string;
  start: number;
  /** Undefined if it is not JSON after all. */
  value: unknown;
}

/** The outermost JSON objects in a text. What lies inside one that is broken or unclosed is not looked at. */
export function findObjects(reply: string): FoundObject[] {
  const found: FoundObject[] = [];
  const opening = /\{\s*"/g;
  const token = /"(?:[^"\\]|\\.)*"|[{}]/gs;
  for (let start = opening.exec(reply); start; start = opening.exec(reply)) {
    token.lastIndex = start.index;
    let depth = 0;
    do {
      const next = token.exec(reply)?.[0];
      if (next === undefined) return found;
      depth += next === "{" ? 1 : next === "}" ? -1 : 0;
    } while (depth > 0);
    const text = reply.slice(start.index, token.lastIndex);
    // Small models leave line breaks in strings, and a comma after the last entry.
    const mended = text.replace(/"(?:[^"\\]|\\.)*"|,(?=\s*[}\]])/gs, (each) =>
      each === "," ? "" : each.replace(/[\n\r\t]/g, " "),
    );
    found.push({ text, start: start.index, value: unlessItFails(() => JSON.parse(mended)) });
    opening.lastIndex = token.lastIndex;
  }
  return found;
}

/** Every word that a text gives for a key, in broken JSON too. Of a repeated key a parser keeps only the last. */
export function findValues(text: string, key: string): string[] {
  // A choice of values is the form that was asked for, and no answer.
  const field = new RegExp(String.raw`(?<!\\)"${key}"\s*:\s*"?([\w-]+)(?![\w-]|"? or )`, "gi");
  return Array.from(text.matchAll(field), ([, value = ""]) => value);
}
