import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, fileCause, InputError, unlessItFails } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { packagePath } from "../../core/input/package.js";
import { FolderInUse, lockFolder } from "../../core/store/lock.js";
import { cachePath, makePrivateFolder } from "../../core/store/private-files.js";
import { runChild } from "./child.js";
import { findPython, OWN_PYTHON, ownPython } from "./find-python.js";
import type { TrainerHooks } from "./settings.js";

export const REQUIREMENTS = packagePath("trainer/requirements.txt");
const TORCH_INDEX = "ASSAYER_TORCH_INDEX";
const ATTEMPT = "env-";
const READY = "assayer-ready";
const LOOK_AGAIN = 500;
const PIP_FLAGS = ["--quiet", "--no-input", "--disable-pip-version-check", "--only-binary=:all:"];

/** A Python that has the trainer's packages. The first call on a machine installs them. */
export async function trainerPython(hooks: TrainerHooks): Promise<string> {
  const own = await ownPython(hooks.signal);
  if (own) return own;
  const packages = readFileSync(REQUIREMENTS, "utf8").match(/^\w.*/gm) ?? [];
  const version = sha256([...packages, process.arch, process.env[TORCH_INDEX] ?? ""].join()).slice(0, 12);
  const folder = cachePath("trainer", version);
  try {
    return readyIn(folder) ?? (await setUp(folder, packages, hooks));
  } catch (error) {
    if (hooks.signal?.aborted) throw hooks.signal.reason;
    if (!errorCode(error)) throw error;
    throw new InputError(`${folder}: can't set up the trainer here: ${fileCause(error)}`);
  }
}

function locatePython(environment: string): string {
  return join(environment, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

function attemptsIn(folder: string): string[] {
  const names = unlessItFails(() => readdirSync(folder)) ?? [];
  return names.filter((name) => name.startsWith(ATTEMPT)).map((name) => join(folder, name));
}

/** Its Python is a link, which breaks when the system's Python is replaced. */
function readyIn(folder: string): string | undefined {
  const finished = attemptsIn(folder).filter((attempt) => existsSync(join(attempt, READY)));
  return finished.map(locatePython).find(existsSync);
}

async function setUp(folder: string, packages: string[], hooks: TrainerHooks): Promise<string> {
  const python = await findPython(hooks.signal);
  makePrivateFolder(folder);
  const unlock = await awaitTurn(folder, hooks);
  try {
    const madeMeanwhile = readyIn(folder);
    if (madeMeanwhile) return madeMeanwhile;
    hooks.onWarning?.(announcement(folder, packages));
    // A folder for each attempt, since the pip of one that was killed may still be writing.
    const environment = mkdtempSync(join(folder, ATTEMPT));
    const discard = (attempt: string): void => unlessItFails(() => rmSync(attempt, { recursive: true }));
    for (const attempt of attemptsIn(folder)) if (attempt !== environment) discard(attempt);
    try {
      await install(python, environment, packages, hooks.signal);
    } catch (error) {
      discard(environment);
      throw error;
    }
    writeFileSync(join(environment, READY), "");
    return locatePython(environment);
  } finally {
    unlock();
  }
}

async function awaitTurn(folder: string, { signal, onWarning }: TrainerHooks): Promise<() => void> {
  for (let tries = 0; ; tries++) {
    try {
      return await lockFolder(folder);
    } catch (error) {
      if (!(error instanceof FolderInUse)) throw error;
      if (tries === 0)
        onWarning?.(`Waiting for another process, which is setting up the trainer in ${folder}.`);
      await sleep(LOOK_AGAIN, undefined, { signal });
    }
  }
}

function announcement(folder: string, packages: string[]): string {
  const bringsCuda = process.platform === "linux" && !process.env[TORCH_INDEX];
  return [
    `Setting up the trainer, once, in ${folder}.`,
    `pip will download ${packages.join(" ")} and what they need.`,
    ...(bringsCuda
      ? [
          "On Linux, PyTorch comes with CUDA: about 3 GB to download, and 6 GB on disk.",
          `With no GPU, you can stop and set ${TORCH_INDEX} to PyTorch's index of CPU builds.`,
        ]
      : []),
    `To use a Python that already has them, set ${OWN_PYTHON}.`,
  ].join("\n");
}

async function install(
  python: string,
  environment: string,
  packages: string[],
  signal: AbortSignal | undefined,
): Promise<void> {
  const step = async (what: string, program: string, ...args: string[]): Promise<void> => {
    // -I keeps modules in the working folder from being imported.
    const { output, failure } = await runChild(program, ["-I", ...args], signal);
    if (failure) throw new InputError(`Can't ${what} for the trainer: ${failure}\n${output}`.trim());
  };
  const pip = (...args: string[]): Promise<void> =>
    step("install the packages", locatePython(environment), "-m", "pip", "install", ...PIP_FLAGS, ...args);
  await step("make a virtual environment", python, "-m", "venv", environment);
  const index = process.env[TORCH_INDEX];
  if (index) await pip(`--index-url=${index}`, ...packages.filter((name) => name.startsWith("torch")));
  await pip(...packages);
}
