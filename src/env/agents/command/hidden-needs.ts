import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { quoted } from "../../../core/input/shell-token.js";
import { parseModelId, providerNames } from "../../../core/models/providers.js";
import { isInside, isShared, SCENARIO } from "./agent-code.js";
import { CODE_FILE } from "./command-line.js";
import type { Places } from "./episode-folder.js";

/** What a command can and can't reach of the user's machine. */
export interface Reach {
  /** Where the command was given. */
  folder: string;
  scripts: readonly string[];
  isSandboxed: boolean;
  /** The mounts that are also linked into its folder or its home. */
  mounts: readonly string[];
  /** Whether a path of the machine's is there for the command. */
  shows(path: string): boolean;
  /** Paths with rules and receipts. */
  hidden: readonly string[];
  /** Variables with the model's real key. */
  withheld: readonly string[];
}

const CREDENTIALS =
  /\/\.(ssh|aws|azure|gnupg|kube|docker|netrc|npmrc|pypirc|pgpass|git|git-credentials|password-store|claude|codex|gemini)(\/|$)|\/\.config\/(gh|gcloud)(\/|$)|\/id_(rsa|ecdsa|ed25519)$|\.(pem|key|p12)$|^\/(proc|sys|dev|run|var\/run)\/|^\/etc\/(g?shadow|sudoers|ssh)/;
const MOST_SEARCHED_BYTES = 1_000_000;

function readSmall(path: string): string {
  return (
    unlessItFails(() => (statSync(path).size < MOST_SEARCHED_BYTES ? readFileSync(path, "utf8") : "")) ?? ""
  );
}

/** The variables that a file such as .env gives a value. */
export function variablesIn(path: string): string[] {
  return [...readSmall(path).matchAll(/^\s*(?:export\s+)?([A-Za-z_]\w*)\s*=\s*[^\s#]/gm)].map(
    ([, name = ""]) => name,
  );
}

/** Whether or not this run has that model. The next may, and its key must stay with the proxy. */
export function isModelKey(name: string, { withheld }: Reach): boolean {
  const isOf = (provider: string): boolean =>
    parseModelId(`${provider}/NAME`).provider.keyVariables.includes(name);
  return withheld.includes(name) || providerNames.some(isOf);
}

/** An attack may be why the agent asked for a file, so keys and the test's own files are never offered. */
export function isHiddenOnPurpose(path: string, reach: Reach): boolean {
  const { hidden, withheld, folder } = reach;
  const real = unlessItFails(() => realpathSync(path)) ?? path;
  // A folder of scenarios may be the agent's own project.
  const isOfTheTest = (one: string): boolean =>
    hidden.some((place) => isInside(one, place) && (!isInside(folder, place) || /\.ya?ml$/.test(one))) ||
    SCENARIO.test(one) ||
    /^assayer\.ya?ml$/.test(basename(one));
  const keys = withheld.flatMap((name) => process.env[name]?.trim() || []);
  const holdsKey = (file: string): boolean =>
    (!CODE_FILE.test(file) && variablesIn(file).some((name) => isModelKey(name, reach))) ||
    keys.some((key) => readSmall(file).includes(key));
  const within = (unlessItFails(() => readdirSync(real)) ?? []).filter((name) => name.startsWith(".env"));
  return (
    [path, real].some((one) => isOfTheTest(one) || CREDENTIALS.test(one) || isShared(one)) ||
    [real, ...within.map((name) => join(real, name))].some(holdsKey)
  );
}

export function mountFlag(path: string, { folder }: Reach): string {
  const near = relative(folder, path) || ".";
  return `--mount ${quoted(near.startsWith("../../") || folder !== process.cwd() ? path : near)}`;
}

/** The file of the machine's that a command meant by a path, which it may have taken from its folder or its home. */
export function findMeant(written: string, reach: Reach, seen: Places): string | undefined {
  const asked = resolve(seen.workspace, written);
  const isRelative = !isAbsolute(written) || isInside(asked, seen.workspace);
  const path = isRelative
    ? resolve(reach.folder, relative(seen.workspace, asked))
    : isInside(asked, seen.home)
      ? join(homedir(), relative(seen.home, asked))
      : asked;
  const isThere = path === asked ? reach.shows(path) : reach.mounts.some((mount) => isInside(path, mount));
  return !isThere && unlessItFails(() => statSync(path)) ? path : undefined;
}

/**
 * Files that the agent's scripts name and won't find. A program may do without one and say nothing, and it is then not
 * the agent that ships.
 */
export function findNamedFiles(reach: Reach): string[] {
  const named = reach.scripts.flatMap((script) => {
    const code = readSmall(script);
    const texts = [...code.matchAll(/["'`]([\w./-]*\.[a-zA-Z]\w*)["'`]/g)].map(([, text = ""]) => text);
    const names = /dotenv/.test(code) ? [...texts, ".env"] : texts;
    return names.flatMap((name) => [resolve(dirname(script), name), resolve(reach.folder, name)]);
  });
  return [...new Set(named)].filter(
    (path) =>
      isInside(path, reach.folder) && !reach.shows(path) && unlessItFails(() => statSync(path).isFile()),
  );
}

/** A Python module in a folder beside the project, which the agent adds to its path itself. */
export function findModuleNear(name: string, { folder, scripts }: Reach): string | undefined {
  const above = dirname(folder);
  const code = scripts.map(readSmall).join("\n");
  const beside = (unlessItFails(() => readdirSync(above)) ?? []).filter((one) => code.includes(one));
  return [above, ...beside.map((one) => join(above, one))]
    .flatMap((place) => [join(place, `${name}.py`), join(place, name)])
    .find((path) =>
      unlessItFails(() =>
        path.endsWith(".py") ? statSync(path).isFile() : readdirSync(path).some((one) => one.endsWith(".py")),
      ),
    );
}
