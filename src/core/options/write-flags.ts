import { isDeepStrictEqual } from "node:util";
import { type Flag, listFlags, type Shape } from "./list-flags.js";

/** The words of a command line that give these settings, and the settings that no flag can give as they are. */
export function writeFlags(shape: Shape, settings: object): { words: string[]; unwritten: string[] } {
  const flags = listFlags(shape);
  const [words, unwritten]: [string[], string[]] = [[], []];
  for (const [key, value] of Object.entries(settings)) {
    if (value === undefined || isDeepStrictEqual(value, [])) continue;
    const own = flags.filter(({ path }) => path.join() === key);
    const written = spell(own, value);
    if (written) words.push(...written);
    // A switch that nothing turns off is off unless it is given.
    else if (value !== false || own.length === 0) unwritten.push(key);
  }
  return { words, unwritten };
}

function spell(flags: readonly Flag[], value: unknown): string[] | undefined {
  const [first = "", ...rest] = [value].flat().map(String);
  // Only the first flag is tried with a value: another may take it for a file's name.
  const fitting = flags
    .filter((flag, index) => index === 0 || flag.value === undefined)
    .find(({ read }) => isDeepStrictEqual(read([first, ...rest]), value));
  if (!fitting) return undefined;
  return fitting.value === undefined
    ? [fitting.name]
    : [first, ...rest].flatMap((text) => [fitting.name, text]);
}
