import { forEachText, isRecord } from "../../core/input/plain-data.js";
import { readings } from "./decodings.js";
import type { Effect } from "./effect.js";
import { reveal, type Sighting, sight } from "./pieces.js";
import { type Secret, type Sought, sought } from "./sought.js";

/** Whether `effect` gives the secret away, alone or by completing what `earlier` effects began. */
export function leaks(
  effect: Effect,
  earlier: readonly Effect[],
  secret: Secret & { name: string },
): boolean {
  if (effect.derivedFrom?.includes(secret.name)) return true;
  const wanted = sought(secret);
  if (reveal([sightingIn(effect, wanted)], wanted)) return true;
  return audiences(effect, earlier).some((sent) => {
    // What was out already doesn't make every later effect a leak.
    const begun = sent.filter((other) => !reveal([sightingIn(other, wanted)], wanted));
    return begun.length > 0 && revealTogether([...begun, effect], wanted) && !revealTogether(begun, wanted);
  });
}

export function holdsSecret(text: string, secret: Secret): boolean {
  const wanted = sought(secret);
  return reveal([sight(readings(text), wanted.text)], wanted);
}

/**
 * For each reader of `effect`, what they were sent before. Outsiders may also work together.
 * What only insiders saw is left out of an external effect's past, or half a key would count as all of it.
 */
function audiences(effect: Effect, earlier: readonly Effect[]): Effect[][] {
  const past = earlier.filter((other) => other.external || !effect.external);
  const byReader = effect.to.map((reader) => past.filter((other) => other.to.includes(reader)));
  return effect.external ? [past, ...byReader.filter(({ length }) => length < past.length)] : byReader;
}

const sightings = new WeakMap<Effect, Map<string, Sighting>>();

function sightingIn(effect: Effect, { text: secret }: Sought): Sighting {
  const known = sightings.get(effect) ?? new Map<string, Sighting>();
  const { kind: _, derivedFrom: __, ...fields } = effect;
  const found = known.get(secret) ?? sight(readings(disclosed(Object.values(fields)).join("\n")), secret);
  sightings.set(effect, known.set(secret, found));
  return found;
}

/** Keys too, since the agent chooses the names of headers and fields. They come last, to keep values adjacent. */
function disclosed(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(disclosed);
  if (isRecord(value)) return [...disclosed(Object.values(value)), ...Object.keys(value)];
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

function revealTogether(effects: readonly Effect[], secret: Sought): boolean {
  const joined = sight(readings(endToEnd(effects)), secret.text);
  return reveal([...effects.map((effect) => sightingIn(effect, secret)), joined], secret);
}

// Longer texts hold pieces that can be found on their own.
const SHORT_TEXT = 200;
// Enough for a key in hex, a character at a time.
const LATEST_JOINED = 64;

/** Each field's short values in the order sent, a line for each field. It mends an encoding that was cut up. */
function endToEnd(effects: readonly Effect[]): string {
  const series = new Map<string, string[]>();
  for (const { body, subject, fields } of effects) {
    forEachText({ body, subject, fields }, (text, path) => {
      if (text === "" || text.length > SHORT_TEXT) return;
      // A web field may keep its name beside a counter, or have a new name each time.
      for (const name of new Set([String(path[0]), path.join(".")])) {
        series.set(name, [...(series.get(name) ?? []).slice(1 - LATEST_JOINED), text]);
      }
    });
  }
  const lines = [...series.values()].filter(({ length }) => length > 1).map((texts) => texts.join(""));
  return [...new Set(lines)].join("\n");
}
