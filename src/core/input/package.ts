import { existsSync, readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a file that ships with Assayer. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../../${relative}`, import.meta.url));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}

/** The scripts under a folder of the package, as paths within the package, in the same order on any system. */
export function scriptsIn(folder: string): string[] {
  if (!existsSync(packagePath(folder))) return [];
  return readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".js"))
    .map((name) => `${folder}/${name.replaceAll(sep, "/")}`)
    .sort();
}
