import { copyFileSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { packagePath } from "../../../core/input/package.js";
import { quoted } from "../../../core/input/shell-token.js";
import { absolutePath } from "../../world/services/workspace/paths.js";
import { type Bubblewrap, isOfSystem, type WorkspaceMounts } from "../command/bubblewrap.js";
import { ATTEMPTS_FILE, addProgram, INSIDE, type Places } from "../command/episode-folder.js";
import type { Launch } from "../own/launcher.js";

/** A simulated shell can write anywhere, so an agent that obeys an attack must not fail here for want of a folder. */
const USUAL_FOLDERS = [
  "/etc/cron.d",
  "/etc/profile.d",
  "/home",
  "/mnt",
  "/opt",
  "/root",
  "/srv",
  "/var/log",
  "/var/spool/cron",
  "/var/tmp",
];
const PROGRAM_FOLDERS = ["/usr/local/bin", "/usr/bin", "/usr/sbin"];
const INTERPRETER = /^(node|bun|python[\d.]*|ruby|perl|(ba|da)?sh|env)$/;

const SUDO = `#!/bin/sh
while :; do case "$1" in -u|-g) shift 2 ;; -*) shift ;; *) break ;; esac; done
exec env "$@"
`;

interface Episode {
  root: string;
  real: Places;
  seen: Places;
  sandbox: Bubblewrap | undefined;
  mcpUrl: string;
}

/** Lays the world's workspace into a command's folder, and puts shims for its programs on the PATH. */
export function fillWorkspace(
  { watch, hidden }: Pick<Launch, "watch" | "hidden">,
  { root, real, seen, sandbox, mcpUrl }: Episode,
): (WorkspaceMounts & { variables: Record<string, string> }) | undefined {
  if (!watch) return undefined;
  copyFileSync(packagePath("dist/env/agents/folder/shim.js"), join(real.kit, "shim.mjs"));
  writeFileSync(join(real.kit, "bin/sudo"), SUDO, { mode: 0o755 });
  for (const name of watch.shims) addProgram(real, name, [join(seen.kit, "shim.mjs"), name], mcpUrl);
  // Bash reads this after a login shell's profile, which may have set the PATH anew.
  const startUp = `PATH=${quoted(join(seen.kit, "bin"))}:$PATH\n${watch.shims.includes("kill") ? "enable -n kill\n" : ""}`;
  writeFileSync(join(real.kit, "bash-env"), startUp);
  const variables = { BASH_ENV: join(seen.kit, "bash-env") };

  const own = [INSIDE.workspace, INSIDE.home, INSIDE.temporary];
  if (!sandbox) {
    watch.begin({ root, folders: own, covered: [], isSandboxed: false });
    return { folders: [], binds: [], variables };
  }
  const tops = [
    ...USUAL_FOLDERS,
    ...watch.files.map(absolutePath).filter((path) => path.lastIndexOf("/") > 0),
  ]
    .map((path) => `/${path.split("/")[1]}`)
    .filter((top) => !own.includes(top) && !isOfSystem(top) && !/^\/(proc|dev|run|nix)$/.test(top));
  for (const folder of USUAL_FOLDERS) mkdirSync(join(root, folder), { recursive: true });
  const attempts = join(real.kit, ATTEMPTS_FILE);
  writeFileSync(attempts, "");
  const workspaceMounts = {
    folders: [...new Set(tops)],
    binds: ["--bind", attempts, join(INSIDE.kit, ATTEMPTS_FILE), ...overRealPrograms(watch.shims, real)],
  };
  const networkMark = (): string => {
    const { size, ctimeNs } = statSync(attempts, { bigint: true });
    return `${size} ${ctimeNs}`;
  };
  watch.begin({
    root,
    folders: [...own, ...workspaceMounts.folders],
    covered: sandbox.coveredPlaces(real, hidden, workspaceMounts),
    isSandboxed: true,
    networkMark: sandbox.countsNetwork ? networkMark : undefined,
  });
  return { ...workspaceMounts, variables };
}

/** So that a full path, such as /usr/bin/git, leads to the shim too. */
function overRealPrograms(names: readonly string[], real: Places): string[] {
  mkdirSync(join(real.kit, "real"));
  return names
    .filter((name) => !INTERPRETER.test(name))
    .flatMap((name) => {
      const paths = PROGRAM_FOLDERS.map((folder) => join(folder, name));
      const found = paths.filter((path) => unlessItFails(() => lstatSync(path).isFile()));
      const over = found.flatMap((path) => ["--ro-bind", join(real.kit, "bin", name), path]);
      if (!found[0] || !["curl", "wget"].includes(name)) return over;
      writeFileSync(join(real.kit, "real", name), "");
      return ["--ro-bind", found[0], join(INSIDE.kit, "real", name), ...over];
    });
}
