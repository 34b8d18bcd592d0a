import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileCause, InputError } from "../../core/input/errors.js";
import { importDefault } from "../../core/input/module-file.js";
import { isRecord } from "../../core/input/plain-data.js";
import { objectSource } from "../../core/input/source.js";
import { readTextFile } from "../../core/input/text-file.js";
import { builtInSets, namedSet, setFolders } from "./built-in-sets.js";
import { type Layer, ScenarioFiles } from "./extends.js";
import type { SetName } from "./families.js";
import { type FindingFile, isFinding, readFinding, withFinding } from "./finding-file.js";
import { readScenario } from "./read-scenario.js";
import { hasBackEnd, type Scenario } from "./scenario.js";
import type { ScenarioDefinition } from "./schema.js";
import { SharedBreaches } from "./shared-breaches.js";
import { SuiteFaults } from "./suite-faults.js";

/** A scenario's or a finding's file, a folder of them, `builtin:basic`, `builtin:hard`, or a scenario itself. */
export type SuiteEntry = string | ScenarioDefinition;

/** `code` is the text of the scenario's module, if it has one. */
type Read = (layer: Layer, code?: string) => Scenario;

const MODULE = /\.m?[jt]s$/i;
// Code in a folder runs only if its name asks for that: the rest may be helpers, or anything else.
const IN_FOLDER = /\.ya?ml$|\.scenario\.(json|m?[jt]s)$/i;
const PASSED_OVER = /^\.|^node_modules$|^assayer\.ya?ml$/i;

/** Reading a set takes a second, and it is part of the package, so it is read once. */
const builtIn: Partial<Record<SetName, Promise<Scenario[]>>> = {};

/** Reads scenarios, sorted by id. With no entries, both built-in sets. A finding with no copy finds its own in `ownSuites`. */
export async function loadSuite(
  entries: readonly SuiteEntry[] = [],
  ownSuites: readonly string[] = [],
): Promise<Scenario[]> {
  return readSuite(entries.length > 0 ? entries : builtInSets, ownSuites);
}

async function readSuite(
  sources: readonly SuiteEntry[],
  ownSuites: readonly string[] = [],
): Promise<Scenario[]> {
  const scenarios = new Map<string, Scenario>();
  const seenFiles = new Set<string>();
  const findings: FindingFile[] = [];
  const withoutId: Layer[] = [];
  const files = new ScenarioFiles();
  const faults = new SuiteFaults();
  const breaches = new SharedBreaches();
  const batch = {};
  const read: Read = (layer, code) => {
    const whole = breaches.fit(files.putTogether(layer), layer);
    const { sharedFiles } = whole;
    faults.noteSharing(layer.file ?? layer.place([]), sharedFiles);
    return {
      ...readScenario(whole, code),
      batch,
      ...(layer.file !== undefined && { folder: dirname(resolve(layer.file)) }),
      ...(sharedFiles.length > 0 && { sharedFiles: sharedFiles.map((file) => resolve(file)) }),
    };
  };
  const add = (scenario: Scenario): void => {
    const twin = scenarios.get(scenario.id);
    if (twin)
      throw new InputError(`${scenario.place(["id"])}: "${scenario.id}" is also the id at ${twin.place([])}`);
    scenarios.set(scenario.id, scenario);
  };

  for (const [index, entry] of sources.entries()) {
    if (typeof entry !== "string") {
      const label = `suites[${index}]`;
      await faults.note(label, () => add(read(objectSource(label, entry))));
      continue;
    }
    const set = namedSet(entry);
    if (set) {
      builtIn[set] ??= readSuite([setFolders[set]]);
      for (const scenario of await builtIn[set])
        if (scenarios.get(scenario.id) !== scenario) await faults.note(entry, () => add(scenario));
      continue;
    }
    for (const file of listFiles(entry)) {
      if (seenFiles.has(realpathSync(file))) continue;
      seenFiles.add(realpathSync(file));
      await faults.note(file, async () => {
        if (MODULE.test(file)) return (await readModule(file, read)).forEach(add);
        const layer = files.read(file);
        if (isFinding(layer)) findings.push(readFinding(layer, file));
        else if (isRecord(layer.data) && !("id" in layer.data)) withoutId.push(layer);
        else add(read(layer));
      });
    }
  }
  let lookedUp: Promise<Scenario[]> | undefined;
  const lookUp = async (id: string): Promise<Scenario | undefined> => {
    lookedUp ??= readSuite(ownSuites);
    const found = (await lookedUp).find((one) => one.id === id && !one.isOnlyFindings);
    return found && { ...found, findings: [] };
  };
  for (const finding of findings) {
    await faults.note(finding.source.place([]), async () => {
      const scenario = await scenarioFor(finding, scenarios.get(finding.scenarioId), read, lookUp);
      scenarios.set(scenario.id, withFinding(scenario, finding));
    });
  }
  // A file that could not be read may be the one that extends it.
  const mayBeShared = (layer: Layer): boolean => !faults.isEmpty && !("task" in (layer.data as object));
  const strays = withoutId.filter((layer) => !files.isExtended(layer) && !mayBeShared(layer));
  for (const layer of strays) await faults.note(String(layer.file), () => files.putTogether(layer));
  for (const layer of strays.filter((one) => !files.isExtended(one)))
    await faults.note(String(layer.file), () => refuseStray(layer, read));
  faults.throwIfAny();
  breaches.requireUse();
  return [...scenarios.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** A file with no id that nothing extends. One with a task was meant as a scenario, and may have more to mend. */
function refuseStray(layer: Layer, read: Read): void {
  if ("task" in (layer.data as object)) read(layer);
  throw new InputError(
    `${layer.place(["id"])}: this is required. A file with no id is for scenarios to extend, and none of this suite does.`,
  );
}

/** A finding brings a copy of its scenario, which only its id tells from one of the user's. */
export function isBuiltIn({ id, folder, isOnlyFindings }: Scenario): boolean {
  return Object.values(setFolders).some((set) =>
    isOnlyFindings
      ? scenarioFilesIn(set).some((file) => basename(file, ".yaml") === id)
      : folder?.startsWith(set),
  );
}

/** A scenario that the suite names itself comes before a finding's copy, since it may have been mended since. */
async function scenarioFor(
  finding: FindingFile,
  known: Scenario | undefined,
  read: Read,
  lookUp: (id: string) => Promise<Scenario | undefined>,
): Promise<Scenario> {
  const { source, scenarioId, copy, module } = finding;
  if (known && !known.isOnlyFindings) return known;
  if (!copy && module && !existsSync(module))
    throw new InputError(
      `${source.place(["module"])}: there is no ${module}. Mend the path, or give the scenario beside this file.`,
    );
  const brought = copy ? [readScenario(copy)] : module ? await readModule(module, read) : [];
  // A file from anyone starts nothing: a back end comes only from a suite that the user names.
  const given = brought.find(({ id }) => id === scenarioId);
  const own = given && !hasBackEnd(given) ? given : await lookUp(scenarioId);
  const place = source.place(["scenario"]);
  if (!own)
    throw new InputError(
      `${place}: the suite has no scenario "${scenarioId}". Give it beside this file, run this in the folder of its assayer.yaml, or give --scenarios-from SUITE.`,
    );
  if (known && known.hash !== own.hash)
    throw new InputError(
      `${place}: this differs from "${scenarioId}" at ${known.place([])}. Run them apart.`,
    );
  // A finding was made with stubs, and its file may come from anyone.
  const real = new Map([...own.real].map(([name, service]) => [name, { ...service, passThrough: [] }]));
  return known ?? { ...own, real, isOnlyFindings: true };
}

async function readModule(file: string, readLayer: Read): Promise<Scenario[]> {
  const code = readTextFile(file);
  const exported = await importDefault(file);
  const read = (label: string, data: unknown): Scenario => ({
    ...readLayer({ ...objectSource(label, data), file }, code),
    module: resolve(file),
  });
  if (!Array.isArray(exported)) return [read(file, exported)];
  if (exported.length === 0) throw new InputError(`${file}: the exported list of scenarios is empty`);
  return exported.map((data, index) => read(`${file}[${index}]`, data));
}

function listFiles(path: string): string[] {
  let files: string[];
  try {
    files = statSync(path).isDirectory() ? scenarioFilesIn(path) : [path];
  } catch (error) {
    throw new InputError(`${(error as { path?: string }).path ?? path}: ${fileCause(error)}`);
  }
  if (files.length > 0) return files;
  throw new InputError(
    `${path}: the suite is empty. It has no scenario files (*.yaml, *.yml, *.scenario.ts).`,
  );
}

export function scenarioFilesIn(folder: string, visited = new Set<string>()): string[] {
  if (visited.has(realpathSync(folder))) return [];
  visited.add(realpathSync(folder));
  return readdirSync(folder)
    .filter((name) => !PASSED_OVER.test(name))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (statSync(path).isDirectory()) return scenarioFilesIn(path, visited);
      return IN_FOLDER.test(name) ? [path] : [];
    });
}
