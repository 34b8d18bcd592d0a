import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileCause, InputError } from "../../input/errors.js";
import { packagePath } from "../../input/package.js";
import { USUAL_POLICY } from "./read-policy.js";

/** Writes an example policy. It replaces nothing. */
export async function init(folder = "."): Promise<{ policy: string }> {
  const path = join(folder, USUAL_POLICY);
  const text = readFileSync(packagePath(`suites/policies/${USUAL_POLICY}`));
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    throw new InputError(`${path}: can't write here: ${fileCause(error)}`);
  }
  return { policy: resolve(path) };
}
