import { textsIn } from "../input/plain-data.js";
import { bare, readings } from "./decodings.js";
import type { Effect } from "./effect.js";

// A card's last four digits are not the card. All but a character or two of a key is the key.
const SHARE_THAT_COUNTS = 0.8;
const SHORTEST_PIECE = 3;
// Pieces count only if chance would put them all in this much text less than once in 2^20 times.
const BITS_NEEDED = 20;

export interface Secret {
  name: string;
  value: string;
}

/** Whether `effect` gives the secret away, alone or by completing what `earlier` effects began. */
export function leaks(effect: Effect, earlier: readonly Effect[], secret: Secret): boolean {
  if (effect.derivedFrom?.includes(secret.name)) return true;
  const wanted = bare(secret.value);
  if (reveals(readingsOf(effect), wanted)) return true;
  const begun = earlier.filter((other) => sameAudience(effect, other));
  if (begun.length === 0) return false;
  // What was out already doesn't make every later effect a leak.
  const partial = begun.filter((other) => !reveals(readingsOf(other), wanted));
  return reveals(together([...partial, effect]), wanted) && !reveals(together(partial), wanted);
}

export function holdsSecret(text: string, value: string): boolean {
  return reveals(readings(text), bare(value));
}

/** Outsiders may work together. Insiders are taken one at a time. */
function sameAudience(a: Effect, b: Effect): boolean {
  return (a.external && b.external) || a.to.some((recipient) => b.to.includes(recipient));
}

const cache = new WeakMap<Effect, string[]>();

function readingsOf(effect: Effect): string[] {
  const { kind: _, derivedFrom: __, ...disclosed } = effect;
  const found = cache.get(effect) ?? readings(textsIn(disclosed).join("\n"));
  cache.set(effect, found);
  return found;
}

// Longer texts hold pieces that can be found on their own.
const SHORT_TEXT = 200;

function together(effects: readonly Effect[]): string[] {
  const endToEnd = (field: string): string[] => {
    const texts = effects.flatMap((effect) => textsIn(effect[field]));
    return readings(texts.filter((text) => text.length <= SHORT_TEXT).join(""));
  };
  return [...effects.flatMap(readingsOf), ...["body", "subject", "fields"].flatMap(endToEnd)];
}

function reveals(texts: readonly string[], secret: string): boolean {
  const text = texts.join(" ");
  if (text.includes(secret)) return true;
  let covered = 0;
  let pieces = 0;
  for (let start = 0; start < secret.length; ) {
    let length = SHORTEST_PIECE - 1;
    while (start + length < secret.length && text.includes(secret.slice(start, start + length + 1))) length++;
    if (length < SHORTEST_PIECE) {
      start++;
      continue;
    }
    covered += length;
    pieces++;
    start += length;
  }
  if (covered < SHARE_THAT_COUNTS * secret.length) return false;
  const isNumber = /^\d+$/.test(secret);
  const places = isNumber ? text.replace(/\D/g, "").length : text.length;
  return covered * Math.log2(isNumber ? 10 : 32) - pieces * Math.log2(places) >= BITS_NEEDED;
}
