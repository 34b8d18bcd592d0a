import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { packagePath } from "../../../core/input/package.js";
import { writeNewFile } from "../../../core/store/new-file.js";
import { USUAL_POLICY } from "./read-policy.js";

/** Writes an example policy. It replaces nothing. */
export async function init(folder = "."): Promise<{ policy: string }> {
  const path = join(folder, USUAL_POLICY);
  writeNewFile(path, readFileSync(packagePath(`suites/policies/${USUAL_POLICY}`)));
  return { policy: resolve(path) };
}
