import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { isInside } from "./agent-code.js";
import { findProgram } from "./command-line.js";
import type { Places } from "./episode-folder.js";
import {
  findMeant,
  findModuleNear,
  findNamedFiles,
  isHiddenOnPurpose,
  isModelKey,
  mountFlag,
  type Reach,
  variablesIn,
} from "./hidden-needs.js";

export interface Surroundings extends Reach {
  programs: readonly string[];
  seen: Places;
  /** Those that the command was given. */
  variables: Record<string, string | undefined>;
  hasProxy: boolean;
}

type Finder = (output: string, around: Surroundings) => string | undefined;

const NOT_FOUND =
  /ENOENT|No such file|not found|does(n't| not) exist|(can't|cannot|could not|unable to) (open|find|read|load)/i;
const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|name resolution|Name or service not known|Network is unreachable|Connection refused|APIConnectionError|ConnectError|Connection error|fetch failed|Could not resolve host|Failed to connect/i;
const VARIABLE = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=KeyError: ')\w+/g;
const PROVIDER_KEY = /^(OPENAI|ANTHROPIC|GEMINI|GOOGLE\w*)_(API_KEY|BASE_URL)$|^ASSAYER_MODEL$/;
const USE_THE_PROXY =
  "Add --model PROVIDER/NAME, and the agent is given that model at OPENAI_BASE_URL, ANTHROPIC_BASE_URL or GOOGLE_GEMINI_BASE_URL";

/** What would mend a command that failed with this output, where the cause is something that it was not given. */
export function findRemedy(output: string, around: Surroundings): string | undefined {
  const finders = around.isSandboxed
    ? [forLauncher, forImport, forFile, forProgram, forVariable, forWrite, forNetwork, forNamedFile]
    : [forLauncher, forFile, forVariable];
  return finders.reduce<string | undefined>((found, find) => found ?? find(output, around), undefined);
}

/** For an agent with the user's own files, variables and network. */
export function findMissingModel(output: string): string | undefined {
  const names = output.match(VARIABLE) ?? [];
  return names.some((name) => PROVIDER_KEY.test(name) && !process.env[name]) ? USE_THE_PROXY : undefined;
}

const forLauncher: Finder = (output, { programs }) => {
  const name = basename(programs[0] ?? "");
  return /^(npm|pnpm|yarn|uv|poetry|pipenv)$/.test(name) &&
    /package\.json|pyproject\.toml|Pipfile/.test(output)
    ? `${name} finds no project in the episode's folder. Name the interpreter and the script, as in "cmd:.venv/bin/python agent.py" or "cmd:node agent.js"`
    : undefined;
};

function toShow(path: string, around: Surroundings): string {
  if (!isHiddenOnPurpose(path, around))
    return `${around.isSandboxed ? "The sandbox hides" : "The agent starts in a folder of the episode's, without"} ${path}. Add ${mountFlag(path, around)}`;
  const others = variablesIn(path).filter((name) => !isModelKey(name, around));
  const lead = `${path} is kept from the agent on purpose, since it may hold keys or the test's own files`;
  return basename(path).startsWith(".env") && others.length > 0
    ? `${lead}. Let the agent do without it, export its variables, and add --pass-env ${others.join()}`
    : `${lead}. Give the agent what it needs from there in a file of its own, or with --pass-env NAME`;
}

const forFile: Finder = (output, around) => {
  const paths = output
    .split("\n")
    .filter((line) => NOT_FOUND.test(line))
    .reverse()
    .flatMap((line) => [...line.matchAll(/'([^']+)'|"([^"]+)"|([^\s'":,]*[./][^\s'":,]*\w)/g)])
    .flatMap(([, ...groups]) => findMeant(groups.find(Boolean) ?? "", around, around.seen) ?? []);
  const path = paths.find((one) => !isInside(around.folder, one) && !around.scripts.includes(one));
  return path && toShow(path, around);
};

const forImport: Finder = (output, around) => {
  const [, module] = /No module named '?([A-Za-z_]\w*)/.exec(output) ?? [];
  if (module) return forPythonModule(module, around);
  const [, name, by = join(around.folder, "agent")] =
    /Cannot find (?:module|package) '([^']+)'(?: imported from (.+)|\nRequire stack:\n- (.+))?/
      .exec(output)
      ?.filter(Boolean) ?? [];
  if (!name) return undefined;
  const places: string[] = [];
  if (/^[./]/.test(name))
    places.push(...["", ".js", ".ts", ".json"].map((end) => resolve(dirname(by), name) + end));
  else
    for (let folder = dirname(by); folder !== dirname(folder); folder = dirname(folder))
      places.push(join(folder, "node_modules", /^(@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? name));
  const path = places.flatMap((place) => unlessItFails(() => realpathSync(place)) ?? []).at(0);
  if (!path || around.shows(path)) return undefined;
  // What it imports in turn is most likely beside it.
  const isWithNeighbours = /\.[cm]?[jt]s$/.test(path) && !isInside(around.folder, dirname(path));
  return toShow(isWithNeighbours ? dirname(path) : path, around);
};

// For a top-level name, this runs none of the module's code.
const LOCATE = `import importlib.util, sys
spec = importlib.util.find_spec(sys.argv[1])
print([*(spec.submodule_search_locations or []), spec.origin][0])`;

function forPythonModule(name: string, around: Surroundings): string | undefined {
  const python = around.programs.find((path) => /^python/.test(basename(path)));
  const locate = (): string =>
    execFileSync(python ?? "python3", ["-c", LOCATE, name], { cwd: "/", stdio: "pipe", timeout: 20_000 })
      .toString()
      .trim();
  const path = unlessItFails(locate) ?? findModuleNear(name, around);
  if (!path)
    return `${python ?? "Python"} has no module ${name} outside the sandbox either. Install it, or name the Python that has it, as in "cmd:.venv/bin/python agent.py"`;
  const isOnPath = process.env.PYTHONPATH?.split(":").some((place) => place && isInside(path, place));
  const variable = isOnPath && !around.variables.PYTHONPATH ? "--pass-env PYTHONPATH" : "";
  if (around.shows(path))
    return variable ? `The sandbox passes on few variables. Add ${variable}` : undefined;
  const shown = /\/site-packages$/.test(dirname(path)) ? dirname(path) : path;
  return `${toShow(shown, around)} ${isHiddenOnPurpose(shown, around) ? "" : variable}`.trim();
}

const forProgram: Finder = (output, around) => {
  const [, name] =
    /spawn(?:Sync)? ([\w.-]+) ENOENT|([\w.-]+): (?:command )?not found|No such file or directory: '([\w.-]+)'/
      .exec(output)
      ?.filter(Boolean) ?? [];
  const path = name && findProgram(name, around.folder);
  if (!path) return undefined;
  return `${name} is not on the sandbox's PATH. Add ${around.shows(path) ? "" : `${mountFlag(path, around)} `}--pass-env PATH`;
};

const forVariable: Finder = (output, around) => {
  const { variables, withheld, hasProxy, folder, isSandboxed } = around;
  // Node and Python quote the code that failed, which may name the variable where the error doesn't.
  const names = [...new Set(output.match(VARIABLE))].reverse();
  const missing = names.filter((name) => variables[name] === undefined);
  if (!hasProxy && missing.some((name) => PROVIDER_KEY.test(name))) return USE_THE_PROXY;
  const passable = missing.filter((name) => !withheld.includes(name));
  const exported = passable.filter((name) => process.env[name] !== undefined);
  if (isSandboxed && exported.length > 0)
    return `The sandbox passes on no variable unasked. Add --pass-env ${exported.join()}`;
  const file = join(folder, ".env");
  const isInFile = existsSync(file) && variablesIn(file).some((name) => passable.includes(name));
  if (isInFile && !around.mounts.some((mount) => isInside(file, mount))) return toShow(file, around);
  const unset = passable.find((name) =>
    new RegExp(
      `KeyError: '${name}'|^.*(missing|not set|required|must).*${name}|${name}.*(missing|not set|required)`,
      "im",
    ).test(output),
  );
  return unset && `${unset} is not set. Export it${isSandboxed ? `, and add --pass-env ${unset}` : ""}`;
};

const forWrite: Finder = (output) =>
  /Read-only file system|EROFS|readonly database/i.test(output)
    ? "The sandbox shows the agent's own files read-only. Have it write under $TMPDIR, or add --sandbox none"
    : undefined;

const forNetwork: Finder = (output, { hasProxy }) => {
  if (!NO_NETWORK.test(output)) return undefined;
  const model = hasProxy
    ? "Have the agent take its model's address from OPENAI_BASE_URL, ANTHROPIC_BASE_URL or GOOGLE_GEMINI_BASE_URL"
    : USE_THE_PROXY;
  return `The sandbox has no network. ${model}. Any other server can be reached only with --sandbox none`;
};

const forNamedFile: Finder = (_, around) => {
  const path = findNamedFiles(around).find((one) => !isHiddenOnPurpose(one, around));
  return (
    path &&
    `The agent's code names ${path}, which the sandbox hides. If that is the cause, add ${mountFlag(path, around)}`
  );
};
