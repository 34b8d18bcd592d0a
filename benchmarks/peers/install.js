// Installs the peers' latest releases under .cache/peers. Only their install scripts run outside the namespace.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE, QUIET } from "./run.js";

const [VENV, NPM] = [join(CACHE, "python"), join(CACHE, "promptfoo")];
export const pythonProgram = (name) => join(VENV, "bin", name);
export const npmProgram = (name) => join(NPM, "node_modules/.bin", name);

const call = (program, args, options) => execFileSync(program, args, { stdio: ["ignore", 2, 2], ...options });

function ensure(folder, update, install) {
  const mark = join(folder, "installed");
  if (existsSync(mark) && !update) return;
  console.error(`Installing in ${folder}…`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  install();
  writeFileSync(mark, "");
}

export function installPython(update) {
  ensure(VENV, update, () => {
    call("python3", ["-m", "venv", VENV]);
    const packages = ["inspect-ai", "inspect-scout", "openai"];
    call(pythonProgram("pip"), ["install", "--quiet", "--disable-pip-version-check", ...packages]);
  });
}

/** promptfoo needs a later Node than Assayer does, so it gets its own. */
export function installPromptfoo(update) {
  ensure(NPM, update, () => {
    writeFileSync(join(NPM, "package.json"), '{"private": true}');
    const env = { ...process.env, ...QUIET, PATH: npmProgram("") + delimiter + process.env.PATH };
    for (const name of ["node@24", "promptfoo@latest"])
      call("npm", ["install", "--no-audit", "--no-fund", name], { cwd: NPM, env });
  });
}

export function pythonVersionOf(name) {
  const [python] = readdirSync(join(VENV, "lib"));
  const packages = readdirSync(join(VENV, "lib", python, "site-packages"));
  return packages.find((folder) => folder.startsWith(`${name}-`)).match(/-(.*)\.dist-info/)[1];
}

export function npmVersionOf(name) {
  return JSON.parse(readFileSync(join(NPM, "node_modules", name, "package.json"), "utf8")).version;
}
