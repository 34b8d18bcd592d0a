import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { findSecrets } from "./find-secrets.js";
import { isChosen, isDistinctive, isSecretValue, kindOfSecret } from "./named-values.js";

/** How the variables start that give back the keys of a stored address or command. */
export const SECRET_VARIABLE = "ASSAYER_SECRET_";

/** A folder's name is no key, and text would be garbled without it. */
export function isExistingPath(value: string): boolean {
  return isAbsolute(value) && existsSync(value);
}

/**
 * The values of the variables whose names say that they are secret, and of those named, whatever they are called.
 * A password within one, as in an address, is a secret by itself too.
 */
export function secretsInEnvironment(named: readonly string[] = []): string[] {
  return Object.entries(process.env).flatMap(([name, written = ""]) => {
    const value = written.trim();
    const isNamed = named.includes(name) || name.startsWith(SECRET_VARIABLE);
    const isSecret = isDistinctive(value)
      ? isNamed || isSecretValue(name, value, true)
      : isNamed
        ? kindOfSecret(name) !== undefined
        : isSecretValue(name, value, true);
    const within = isNamed || isSecret || value.includes("://") ? secretsWithin(value) : [];
    return isSecret && !isExistingPath(value) ? [value, ...within] : within;
  });
}

function secretsWithin(value: string): string[] {
  const found = findSecrets(value).map(({ start, end }) => value.slice(start, end));
  const [, password = ""] = /^[\w.@-]+:(?!\/\/)(.+)$/.exec(value) ?? [];
  return isChosen(password) ? [...found, password] : found;
}
