import { InputError, listFirst } from "./errors.js";

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  message: string;
}

/** Data from a user, with the means to say where each part of it came from. */
export interface Source {
  data: unknown;
  /** Such as `suite/pay.yaml:12:5: rules[0].never`. */
  place(path: Path): string;
}

export function showPath(path: Path): string {
  return path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`))
    .join("");
}

export function objectSource(label: string, data: unknown): Source {
  return { data, place: (path) => (path.length > 0 ? `${label}: ${showPath(path)}` : label) };
}

const MOST_SHOWN = 20;

export function failOn(problems: readonly Problem[], source: Source): void {
  if (problems.length > 0) throw problemError(problems, source);
}

export function problemError(problems: readonly Problem[], source: Source): InputError {
  const lines = [...new Set(problems.map(({ path, message }) => `${source.place(path)}: ${message}`))];
  return new InputError(listFirst(lines, MOST_SHOWN).join("\n"));
}
