// How a run names the user's own code: PATH#HASH for a file, and object:NAME for what a program passed.
import { resolve } from "node:path";

export const OBJECT_PREFIX = "object:";

/** PATH, or PATH#HASH for a file that must not have changed. */
export function fileOfSpec(spec: string): { path: string; hash: string | undefined } | undefined {
  const [, path, hash] = /^(.+\.[mc]?[jt]s)(?:#([0-9a-f]+))?$/is.exec(spec) ?? [];
  return path === undefined || spec.startsWith(OBJECT_PREFIX) ? undefined : { path, hash };
}

export function specFrom(folder: string, spec: string): string {
  return fileOfSpec(spec) ? resolve(folder, spec) : spec;
}

/** Equal for the same code, wherever its files lie. */
export function identifySpecs(specs: readonly string[] = []): string {
  return JSON.stringify(specs.map((spec) => fileOfSpec(spec)?.hash ?? spec));
}
