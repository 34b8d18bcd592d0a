import { InputError } from "../input/errors.js";
import type { Flag } from "./list-flags.js";

/** Each flag's name with its value, in the order they were typed. */
export type TypedFlags = readonly (readonly [name: string, text: string])[];

/** The settings that the flags give, unchecked and without defaults. No value is ever dropped for another. */
export function readFlags(flags: readonly Flag[], typed: TypedFlags): Record<string, unknown> {
  const settings: Record<string, unknown> = {};
  for (const flag of flags) {
    const [first, ...rest] = typed.flatMap(([name, text]) => (name === flag.name ? text : []));
    if (first === undefined) continue;
    if (!flag.repeats) rejectRivals(flag, flags, typed);
    if (rest.length > 0 && flag.value !== undefined && !flag.repeats)
      throw new InputError(`${flag.name} takes one value, and was given more than once.`);
    const value = readValue(flag, [first, ...rest]);
    const [key, inner] = flag.path;
    const earlier = settings[key];
    if (inner !== undefined) settings[key] = { ...(earlier as object), [inner]: value };
    else settings[key] = Array.isArray(earlier) ? earlier.concat(value) : value;
  }
  return settings;
}

function rejectRivals({ path }: Flag, flags: readonly Flag[], typed: TypedFlags): void {
  const names = flags.filter((other) => other.path.join() === path.join()).map(({ name }) => name);
  const given = [...new Set(typed.map(([name]) => name))].filter((name) => names.includes(name));
  if (given.length > 1) throw new InputError(`Give ${given.join(" or ")}, not both.`);
}

function readValue({ name, read }: Flag, texts: [string, ...string[]]): unknown {
  try {
    return read(texts);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}
