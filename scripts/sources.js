// What the build is made from, and when that last changed.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const INSTALLED = "node_modules/.package-lock.json";

export const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A folder counts too, since it changes when a file in it is removed. */
export function sourcesChanged() {
  const folders = ["src", "web", "scripts"];
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const sources = [...folders, ...files, "tsconfig.json", INSTALLED].filter(
    (path) => !path.endsWith(".test.ts"),
  );
  return Math.max(...sources.map(changed));
}
