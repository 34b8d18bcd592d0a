import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { CODE_FILE } from "./command-line.js";

/** A file or folder that the sandbox shows, read-only, at `at`. */
export interface Mount {
  from: string;
  at: string;
}

const MOST_FILES = 5000;
const PROJECT_FILE = /^(package|tsconfig[\w.]*|jsconfig)\.json$/;
export const SCENARIO = /\.scenario\.\w+$/i;

export function isInside(path: string, folder: string): boolean {
  return `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The user's home, the temporary folder and all above them hold more than one project. */
export function isShared(folder: string): boolean {
  return [homedir(), tmpdir(), "/tmp", "/workspace"].some((shared) => isInside(shared, folder));
}

/**
 * The agent's code and packages. A project also holds keys, scenarios and runs, so its code files are copied
 * into `store` and shown alone. `folder` is where the command was given.
 */
export function mountsForCode(scripts: readonly string[], folder: string, store: string): Mount[] {
  return scripts.flatMap((script, index) => {
    const roots = [folder, dirname(script)].filter((root) => isInside(script, root) && !isShared(root));
    const copied = roots.reduce<Mount[] | undefined>(
      (done, root) => done ?? copyOfCode(root, script, join(store, `code-${index}`)),
      undefined,
    );
    return [...(copied ?? [{ from: script, at: script }]), ...packagesAbove(script)];
  });
}

function copyOfCode(root: string, script: string, copy: string): Mount[] | undefined {
  const files = [relative(root, script)];
  const walk = (inner: string): void => {
    for (const entry of unlessItFails(() => readdirSync(join(root, inner), { withFileTypes: true })) ?? []) {
      const path = join(inner, entry.name);
      if (files.length > MOST_FILES) return;
      if (entry.name.startsWith(".") || entry.name === "node_modules" || SCENARIO.test(entry.name)) continue;
      if (entry.isFile() && (CODE_FILE.test(entry.name) || PROJECT_FILE.test(entry.name))) files.push(path);
      if (entry.isDirectory() && !existsSync(join(root, path, "pyvenv.cfg"))) walk(path);
    }
  };
  walk("");
  if (files.length > MOST_FILES) return undefined;
  for (const file of files) {
    mkdirSync(dirname(join(copy, file)), { recursive: true });
    unlessItFails(() => copyFileSync(join(root, file), join(copy, file)));
  }
  return readdirSync(copy).map((name) => ({ from: join(copy, name), at: join(root, name) }));
}

function packagesAbove(script: string): Mount[] {
  const paths: string[] = [];
  for (let folder = dirname(script); folder !== dirname(folder); folder = dirname(folder))
    paths.push(join(folder, "node_modules"), join(folder, "package.json"));
  return paths.filter(existsSync).map((path) => ({ from: path, at: path }));
}
