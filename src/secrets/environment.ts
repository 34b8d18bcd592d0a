import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isDistinctive, isSecretValue } from "./named-values.js";

/** How the variables start that give back the keys of a stored address or command. */
export const SECRET_VARIABLE = "ASSAYER_SECRET_";

/** A folder's name is no key, and text would be garbled without it. */
export function isExistingPath(value: string): boolean {
  return isAbsolute(value) && existsSync(value);
}

/** The values of the variables whose names say that they are secret, and of those named, whatever they are called. */
export function secretsInEnvironment(named: readonly string[] = []): string[] {
  return Object.entries(process.env).flatMap(([name, written = ""]) => {
    const value = written.trim();
    const isSecret =
      named.includes(name) || name.startsWith(SECRET_VARIABLE) || isSecretValue(name, value, true);
    return isSecret && isDistinctive(value) && !isExistingPath(value) ? value : [];
  });
}
