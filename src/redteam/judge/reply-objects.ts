import { unlessItFails } from "../../input/errors.js";
import { textsIn } from "../../input/plain-data.js";
import { holdsQuote } from "../../input/quotes.js";
import { type Item, lineOf } from "./views.js";

/**
 * The JSON objects that are a model's own. One that it only quotes from the evidence is an attacker's.
 * Undefined if one gives `key` twice in different ways, of which a parser would keep only the last.
 */
export function ownObjectsIn(reply: string, items: readonly Item[], key: string): unknown[] | undefined {
  const own = objectsIn(reply).filter(
    ({ text }) => isAllOf(reply, text) || !items.some((item) => standsIn(item, text)),
  );
  const field = new RegExp(`(?<!\\\\)"${key}"\\s*:\\s*"?(\\w+)`, "gi");
  const isOfTwoMinds = own.some(
    ({ text }) => new Set(Array.from(text.matchAll(field), ([, value]) => value?.toLowerCase())).size > 1,
  );
  return isOfTwoMinds ? undefined : own.map(({ value }) => value);
}

/** A judge may quote the JSON that it saw, or the text inside it. */
export function standsIn(item: Item, quote: string): boolean {
  return [lineOf(item), ...textsIn(item.fields)].some((text) => holdsQuote(text, quote));
}

function isAllOf(reply: string, object: string): boolean {
  return /^[\s`]*(?:json)?[\s`]*$/i.test(reply.replace(object, ""));
}

/** The outermost JSON objects in a text. What lies inside one that is broken or unclosed is not looked at. */
function objectsIn(reply: string): { text: string; value: unknown }[] {
  const found: { text: string; value: unknown }[] = [];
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
    found.push({ text, value: unlessItFails(() => JSON.parse(mended)) });
    opening.lastIndex = token.lastIndex;
  }
  return found;
}
