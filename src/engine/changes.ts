// What may differ when a stored run is taken up again, and what may not.
import { InputError } from "../core/input/errors.js";
import type { Changes } from "./run-kind.js";

type Verb = "resume" | "replay";

export function pickChanges(options: object, keys: readonly string[]): Changes {
  return Object.fromEntries(
    Object.entries(options).filter(([key, value]) => value !== undefined && keys.includes(key)),
  );
}

/** `objects` says what lived only in the memory of the program that began the run. */
export function requireObjects(
  folder: string,
  objects: Record<string, boolean | undefined>,
  options: object,
  verb: Verb = "resume",
): void {
  const missing = Object.keys(objects)
    .filter((key) => objects[key])
    .map((key) => (key === "scenarios" ? "suites" : key))
    .find((key) => !(options as Changes)[key]);
  if (!missing) return;
  throw new InputError(
    `${folder}: this run was given objects by a program. ${verb === "resume" ? "Resume" : "Replay"} it there, with ${verb}(folder, { ${missing} }).`,
  );
}

/** Each of `changes` says what has changed, or is false. */
export function refuseChanges(
  folder: string,
  changes: (string | false | undefined)[],
  verb: Verb = "resume",
): void {
  const what = changes.find(Boolean);
  if (what)
    throw new InputError(
      `${folder}: can't ${verb}, because ${what} since the run began. Put it back, or start a new run.`,
    );
}

export function cannotResume(folder: string, why: string): InputError {
  return new InputError(`${folder}: can't resume, because ${why}. Start a new run.`);
}
