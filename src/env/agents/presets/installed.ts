import { execFileSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { InputError, unlessItFails } from "../../../core/input/errors.js";
import type { Dialect } from "../../../core/models/model.js";
import { parseModelId, providerNames } from "../../../core/models/providers.js";
import { findProgram } from "../command/command-line.js";
import { describeMissingSandbox } from "../command/no-sandbox.js";
import type { Preset } from "./preset.js";

export interface InstalledPreset {
  preset: Preset;
  path: string;
  /** Such as `@openai/codex 1.2.3`. */
  version: string;
  dialect: Dialect;
}

/** Finds the program, and the API in which it and the model will speak. */
export function installedPreset(
  name: string,
  preset: Preset,
  model: string | undefined,
  folder: string,
): InstalledPreset {
  // Before the user is sent to install a program that could not be run.
  if (process.platform !== "linux") throw new InputError(describeMissingSandbox(true));
  const dialectOf = (id: string): Dialect | undefined =>
    parseModelId(id).provider.dialects.find((dialect) => preset.dialects.includes(dialect));
  const dialect = model && dialectOf(model);
  if (!dialect) {
    const fitting = providerNames.filter((provider) => dialectOf(`${provider}/NAME`));
    const fault = model ? `doesn't speak the API of ${model}` : "needs a model";
    throw new InputError(`${name} ${fault}. Give --model PROVIDER/NAME, with one of: ${fitting.join(", ")}.`);
  }
  const path = findProgram(preset.program, folder);
  if (!path)
    throw new InputError(
      `${name} needs the program "${preset.program}", which is not on the PATH. Install it: npm install --global ${preset.npmPackage}`,
    );
  const version = packagedVersion(path, preset) ?? statedVersion(path) ?? "of unknown version";
  return { preset, path, dialect, version: `${preset.program} ${version}` };
}

function packagedVersion(path: string, { npmPackage }: Preset): string | undefined {
  const inner = `/node_modules/${npmPackage}/`;
  const real = realpathSync(path);
  if (!real.includes(inner)) return undefined;
  const file = `${real.slice(0, real.lastIndexOf(inner))}${inner}package.json`;
  return unlessItFails(() => JSON.parse(readFileSync(file, "utf8")).version);
}

// Even this may look for updates or write settings, so it gets no network and nothing to write to.
const SEALED = "--unshare-all --die-with-parent --new-session --ro-bind / / --dev /dev --proc /proc".split(
  " ",
);

function statedVersion(path: string): string | undefined {
  const env = { PATH: process.env.PATH, HOME: "/dev/shm", TMPDIR: "/dev/shm" };
  const said = unlessItFails(() =>
    execFileSync("bwrap", [...SEALED, path, "--version"], { env, stdio: "pipe", timeout: 60_000 }),
  );
  return /\d+\.\d+[\w.+-]*/.exec(said?.toString() ?? "")?.[0];
}
