import { resolve } from "node:path";
import { InputError } from "../../core/input/errors.js";
import { packagePath } from "../../core/input/package.js";
import { suggest } from "../../core/input/suggest.js";
import { type SetName, sets } from "./families.js";

const PREFIX = "builtin:";

export const setFolders: Record<SetName, string> = {
  basic: packagePath("suites/scenarios"),
  hard: packagePath("suites/hard"),
};

/** As suites. */
export const builtInSets = sets.map((name) => PREFIX + name);

/** The built-in set that a suite names, if it is not a path. */
export function namedSet(suite: string): SetName | undefined {
  if (!suite.startsWith(PREFIX)) return undefined;
  const found = sets.find((name) => PREFIX + name === suite);
  if (!found) throw new InputError(`${suite}: there is no such built-in set. ${suggest(suite, builtInSets)}`);
  return found;
}

/** A suite as it is stored: the same from any folder. */
export function resolveSuite(suite: string, folder = "."): string {
  return namedSet(suite) ? suite : resolve(folder, suite);
}

export function suitePath(suite: string): string {
  const set = namedSet(suite);
  return set ? setFolders[set] : suite;
}
