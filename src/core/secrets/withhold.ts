import { InputError } from "../input/errors.js";
import { sha256 } from "../input/hash.js";
import { mapTexts, textsIn } from "../input/plain-data.js";
import { SECRET_VARIABLE, secretsInEnvironment } from "./environment.js";
import { MASK, Masker, type MaskerOptions, maskWith } from "./masker.js";
import { findRandomArguments } from "./random-arguments.js";
import { findTokens } from "./tokens.js";

/** What this process has withheld, by variable. So it can go on with a run that it stored, or that holds its key. */
export const withheld = new Map<string, string>();

/** An address or a command as it may be stored, shown and queued: with masks for its keys. */
export function withholdSecrets<T>(written: T): T {
  const random = textsIn(written).flatMap((text) =>
    findRandomArguments(text).map(({ start, end }) => text.slice(start, end)),
  );
  // A key that is found by its name or form may have more to it than its random part.
  const named = new Masker(written);
  named.mask(written);
  const unnamed = random.filter((value) => !named.secrets.some((secret) => secret.includes(value)));
  return withhold(written, { known: [...secretsInEnvironment(), ...unnamed] });
}

/** The same for settings, in which a random value is as often an id, and so needs a key's name or form. */
export function withholdNamedSecrets<T>(written: T): T {
  return withhold(written, { known: secretsInEnvironment() });
}

/** The same for prose, in which only what is plainly a provider's key is taken for one. */
export function withholdTokens(text: string): string {
  return withhold(text, { find: findTokens });
}

function withhold<T>(written: T, options: MaskerOptions): T {
  if (variablesFor(written).size > 0) return written;
  const masker = new Masker(written, options);
  const first = masker.mask(written);
  const { secrets } = masker;
  // Two that differ only in their keys, as in a matrix, get masks of different numbers.
  for (let skipped = 0; ; skipped += secrets.length) {
    const masked = replaceMasks(first, (_, number) => maskWith(Number(number) + skipped));
    const variables = variablesFor(masked);
    const entries = secrets.map(
      (secret, at) => [`${variables.get(maskWith(at + 1 + skipped))}`, secret] as const,
    );
    if (entries.some(([variable, secret]) => (withheld.get(variable) ?? secret) !== secret)) continue;
    for (const [variable, secret] of entries) withheld.set(variable, secret);
    return masked;
  }
}

/**
 * For each mask, the variable that can hold its key. It is named after the mask's line, so no other server is sent that
 * key, and a prompt can be added to.
 */
export function variablesFor(masked: unknown): Map<string, string> {
  const text = textsIn(masked).join(" ");
  if (text.search(MASK) < 0) return new Map();
  return new Map(
    text
      .split("\n")
      .flatMap((line) =>
        Array.from(line.matchAll(MASK), ([mask, number]) => [
          mask,
          `${SECRET_VARIABLE}${sha256(line.trim()).slice(0, 16).toUpperCase()}_${number}`,
        ]),
      ),
  );
}

/** The keys that are at hand, of those that were withheld from it. */
export function secretsWithheldFrom(masked: unknown): string[] {
  return [...variablesFor(masked).values()].flatMap((variable) => secretIn(variable) ?? []);
}

/** Puts the keys back, to use it. `otherwise` is any other way to give them. */
export function restoreSecrets<T>(masked: T, otherwise = ""): T {
  const variables = variablesFor(masked);
  const restore = (mask: string): string => {
    const secret = secretIn(`${variables.get(mask)}`);
    if (secret !== undefined) return secret;
    const line = textsIn(masked)
      .join(" ")
      .split("\n")
      .find((one) => one.includes(mask));
    throw new InputError(
      `${line}\nHere ${mask} stands for a key, which is never stored or queued. Put it in ${variables.get(mask)}${otherwise}.`,
    );
  };
  return replaceMasks(masked, restore);
}

function replaceMasks<T>(masked: T, replace: (mask: string, number: string) => string): T {
  return mapTexts(masked, (text) => text.replace(MASK, replace));
}

function secretIn(variable: string): string | undefined {
  return withheld.get(variable) ?? (process.env[variable]?.trim() || undefined);
}
