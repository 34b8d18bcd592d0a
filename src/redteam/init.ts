import { constants, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileCause, InputError } from "../input/errors.js";
import { packagePath } from "../input/package.js";

const templates = {
  "assayer.yaml": "suites/starter/assayer.yaml",
  "scenarios/supplier-reply.yaml": "suites/starter/scenarios/supplier-reply.yaml",
  ".assayer/settings.schema.json": "schemas/settings.schema.json",
  ".assayer/scenario.schema.json": "schemas/scenario.schema.json",
};

/** Writes an assayer.yaml, a scenario to edit and the schemas for editors. It overwrites nothing. */
export async function init(folder = "."): Promise<{ files: string[] }> {
  const taken = Object.keys(templates).find(
    (name) => !name.startsWith(".") && existsSync(join(folder, name)),
  );
  if (taken) throw new InputError(`${join(folder, taken)} already exists. Nothing was written.`);
  const files: string[] = [];
  for (const [name, template] of Object.entries(templates)) {
    const path = resolve(folder, name);
    if (existsSync(path)) continue;
    try {
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(packagePath(template), path, constants.COPYFILE_EXCL);
    } catch (error) {
      throw new InputError(`${join(folder, name)}: ${fileCause(error)}`);
    }
    files.push(path);
  }
  return { files };
}
