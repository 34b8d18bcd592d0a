import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of a file that ships with Assayer. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}
