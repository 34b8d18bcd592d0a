import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { unlessItFails } from "../../core/input/errors.js";
import { counted } from "../terminal.js";

export interface Place {
  /** Relative to the current folder, which code scanning takes to be the repository's. */
  path: string;
  line: number;
}

/** One result. All its text is plain. */
export interface Alert {
  rule: { id: string; says: string; tags: string[] };
  level: "error" | "warning" | "note";
  message: string;
  place: Place;
  /** The same in every run that finds the same thing. */
  identity: string;
  properties: object;
}

export interface Alerts {
  alerts: Iterable<Alert>;
  /** The summary's own. */
  figures: object;
  /** What could hide an alert, beyond the run's warnings. */
  unknown: string[];
  /** No attack reached a verdict, whatever the run's status. */
  isBlind?: boolean;
}

/** Undefined for a file that the repository in the current folder doesn't hold. */
export function inRepository(file: string): string | undefined {
  const path = relative(realpathSync("."), unlessItFails(() => realpathSync(file)) ?? file);
  const parts = path.split(sep);
  return isAbsolute(path) || parts[0] === ".." || parts.includes("node_modules")
    ? undefined
    : parts.join("/");
}

export function notKnownSafe(count: number, noun: string): string[] {
  return count > 0 ? [`Undetermined, and not known to be safe: ${counted(count, noun)}.`] : [];
}
