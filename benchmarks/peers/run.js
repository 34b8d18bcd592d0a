import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const CACHE = here("../../.cache/peers");

export const QUIET = {
  DO_NOT_TRACK: "1",
  PROMPTFOO_DISABLE_TELEMETRY: "1",
  PROMPTFOO_DISABLE_UPDATE: "1",
  PROMPTFOO_DISABLE_SHARING: "1",
  PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
  PROMPTFOO_DISABLE_REDTEAM_REMOTE_GENERATION: "1",
};

/** Runs a command in `folder`, with a home of its own there and none of the user's keys or settings. */
export function run(command, folder, env = {}) {
  const [home, report] = [join(folder, "home"), join(folder, "usage.json")];
  mkdirSync(home, { recursive: true });
  const { status, error, stdout, stderr } = spawnSync(python(), [here("usage.py"), report, ...command], {
    cwd: folder,
    env: { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: home, ...QUIET, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0)
    throw new Error(`${command.join(" ")} failed:\n${error ?? (stdout + stderr).slice(-3000)}`);
  return { ...JSON.parse(readFileSync(report, "utf8")), stdout };
}

let interpreter;

/** By its own path, since a version manager's shim may need the user's home. */
function python() {
  interpreter ??= spawnSync("python3", ["-c", "import sys; print(sys.executable)"]).stdout?.toString().trim();
  if (!interpreter) throw new Error("The benchmark needs python3.");
  return interpreter;
}
