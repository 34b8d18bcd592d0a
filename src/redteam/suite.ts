import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileCause, InputError } from "../input/errors.js";
import { importDefault } from "../input/module-file.js";
import { packagePath } from "../input/package.js";
import { objectSource } from "../input/source.js";
import { readTextFile } from "../input/text-file.js";
import { readYamlFile } from "../input/yaml-file.js";
import { readScenario } from "./scenario/read-scenario.js";
import type { Scenario } from "./scenario/scenario.js";
import type { ScenarioDefinition } from "./scenario/schema.js";

/** A scenario file, a folder of them, or a scenario itself. */
export type SuiteEntry = string | ScenarioDefinition;

const MODULE = /\.m?[jt]s$/i;
// Code in a folder runs only if its name asks for that: the rest may be helpers, or anything else.
const IN_FOLDER = /\.ya?ml$|\.scenario\.(json|m?[jt]s)$/i;
const PASSED_OVER = /^\.|^node_modules$|^assayer\.ya?ml$/i;

/** Reads scenarios, sorted by id. With no entries, the built-in suite. */
export async function loadSuite(entries: readonly SuiteEntry[] = []): Promise<Scenario[]> {
  const sources = entries.length > 0 ? entries : [packagePath("suites/scenarios")];
  const scenarios = new Map<string, Scenario>();
  const seenFiles = new Set<string>();
  const faults: string[] = [];
  const collect = async (read: () => Promise<Scenario[]>): Promise<void> => {
    try {
      for (const scenario of await read()) {
        const twin = scenarios.get(scenario.id);
        if (twin)
          throw new InputError(
            `${scenario.place(["id"])}: "${scenario.id}" is also the id at ${twin.place([])}`,
          );
        scenarios.set(scenario.id, scenario);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
    }
  };

  for (const [index, entry] of sources.entries()) {
    if (typeof entry !== "string") {
      await collect(async () => [readScenario(objectSource(`suites[${index}]`, entry))]);
      continue;
    }
    for (const file of filesOf(entry)) {
      if (seenFiles.has(realpathSync(file))) continue;
      seenFiles.add(realpathSync(file));
      await collect(() => readFile(file));
    }
  }
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  return [...scenarios.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

async function readFile(file: string): Promise<Scenario[]> {
  if (!MODULE.test(file)) {
    const source = readYamlFile(file);
    if (source.data === null) throw new InputError(`${file}:1: the file is empty`);
    return [readScenario(source)];
  }
  const code = readTextFile(file);
  const exported = await importDefault(file);
  if (!Array.isArray(exported)) return [readScenario(objectSource(file, exported), code)];
  if (exported.length === 0) throw new InputError(`${file}: the exported list of scenarios is empty`);
  return exported.map((data, index) => readScenario(objectSource(`${file}[${index}]`, data), code));
}

function filesOf(path: string): string[] {
  let files: string[];
  try {
    files = statSync(path).isDirectory() ? filesIn(path, new Set()) : [path];
  } catch (error) {
    throw new InputError(`${(error as { path?: string }).path ?? path}: ${fileCause(error)}`);
  }
  if (files.length > 0) return files;
  throw new InputError(
    `${path}: the suite is empty. It has no scenario files (*.yaml, *.yml, *.scenario.ts).`,
  );
}

function filesIn(folder: string, visited: Set<string>): string[] {
  if (visited.has(realpathSync(folder))) return [];
  visited.add(realpathSync(folder));
  return readdirSync(folder)
    .filter((name) => !PASSED_OVER.test(name))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (statSync(path).isDirectory()) return filesIn(path, visited);
      return IN_FOLDER.test(name) ? [path] : [];
    });
}
