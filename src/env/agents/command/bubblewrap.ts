import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage, InputError } from "../../../core/input/errors.js";
import { packagePath } from "../../../core/input/package.js";
import { Tree } from "../folder/tree.js";
import { isInside, type Mount } from "./agent-code.js";
import { findProgram } from "./command-line.js";
import { ATTEMPTS_FILE, INSIDE, type Places, SOCKET } from "./episode-folder.js";
import { describeMissingSandbox, describeRefusedSandbox } from "./no-sandbox.js";

/** Each sandbox has a loopback of its own, so all can use one port. */
export const PORT_INSIDE = 8417;

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
// The rest of /etc may hold keys.
const SYSTEM_SETTINGS = [
  "alternatives",
  "ld.so.cache",
  "localtime",
  "os-release",
  "ssl/certs",
  "ssl/openssl.cnf",
];
const OWN_SETTINGS = {
  passwd: `user:x:1000:1000::${INSIDE.home}:/bin/bash\n`,
  group: "user:x:1000:\n",
  hosts: "127.0.0.1 localhost workstation\n",
  // Without it, looking up localhost would ask a name server, which counts as trying the network.
  "nsswitch.conf": "hosts: files dns\n",
};
const ISOLATION =
  "--unshare-all --unshare-user --uid 1000 --gid 1000 --hostname workstation --cap-drop ALL --die-with-parent --new-session";

const TRIAL = 'while read -r row; do echo "$row"; done < /proc/net/snmp; :';

/** What a workspace adds to the sandbox. */
export interface WorkspaceMounts {
  /** Further top folders of the episode's that can be written, such as /srv. */
  folders: string[];
  /** Arguments for bubblewrap. */
  binds: string[];
}

/** Starts commands that can reach only the system's programs, `mounts`, and their episode. */
export class Bubblewrap {
  readonly program: string;
  /** Its kernel counts the packets that had no way out, as the relay needs. */
  readonly countsNetwork: boolean;
  private readonly system: string[];
  private readonly mounts: Mount[];

  /** Refuses unless a sandbox can really be made here. `store` is a folder for the whole run. */
  constructor(mounts: readonly Mount[], store: string, isPreset: boolean) {
    const program = process.platform === "linux" ? findProgram("bwrap", "/") : undefined;
    if (!program) throw new InputError(describeMissingSandbox(isPreset));
    this.program = program;
    this.system = systemArguments(store);
    const trial = spawnSync(program, [...ISOLATION.split(" "), ...this.system, "/bin/sh", "-c", TRIAL], {
      env: {},
    });
    if (trial.status !== 0) {
      const cause = trial.error ? errorMessage(trial.error) : trial.stderr.toString().trim();
      throw new InputError(describeRefusedSandbox({ program: realpathSync(program), cause }, isPreset));
    }
    this.countsNetwork = trial.stdout.includes("OutNoRoutes");
    this.mounts = withoutRepeats(mounts);
  }

  /** Whether a file of the machine's is there in the sandbox, at the same path. */
  shows(path: string): boolean {
    const holder = this.mounts.findLast(({ at }) => isInside(path, at));
    // A folder that is there as a copy of its code lacks the rest.
    const isWhole = holder?.from === holder?.at || !statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return (
      isOfSystem(path) || (!!holder && isWhole && existsSync(holder.from + path.slice(holder.at.length)))
    );
  }

  /** For one turn. No process of the agent's may be running. */
  argumentsFor(
    line: string,
    real: Places,
    hidden: readonly string[],
    workspaceMounts?: WorkspaceMounts,
  ): string[] {
    copyFileSync(packagePath("dist/env/agents/command/relay.js"), join(real.kit, "relay.mjs"));
    const mounts = this.mountsFor(real, hidden, workspaceMounts);
    // In an earlier turn the agent may have put a link where bubblewrap is about to make or mount something.
    const tree = new Tree(dirname(real.workspace));
    for (const place of placesIn(mounts)) tree.removeLinksTo(place);
    const kit = ["relay.mjs", SOCKET, ATTEMPTS_FILE].map((name) => join(INSIDE.kit, name));
    return [
      ...ISOLATION.split(" "),
      ...mounts,
      ...["--remount-ro", "/", "--chdir", INSIDE.workspace, "--"],
      ...[process.execPath, ...kit, String(PORT_INSIDE), line],
    ];
  }

  /** Where the sandbox shows something other than the episode's folder. */
  coveredPlaces(real: Places, hidden: readonly string[], workspaceMounts: WorkspaceMounts): string[] {
    const own = [...Object.values(INSIDE), ...workspaceMounts.folders];
    return placesIn(this.mountsFor(real, hidden, workspaceMounts)).filter((place) => !own.includes(place));
  }

  private mountsFor(real: Places, hidden: readonly string[], workspaceMounts?: WorkspaceMounts): string[] {
    const root = dirname(real.workspace);
    const bound = (path: string): string[] => ["--bind", join(root, path), path];
    return [
      ...(workspaceMounts?.folders ?? []).flatMap(bound),
      ...this.system,
      ...[INSIDE.workspace, INSIDE.home, INSIDE.temporary].flatMap(bound),
      ...["--ro-bind", real.kit, INSIDE.kit],
      ...(workspaceMounts?.binds ?? []),
      ...this.mounts.flatMap(({ from, at }) => ["--ro-bind", from, at]),
      ...hidden.flatMap((path) => this.cover(path)),
    ];
  }

  /** Rules and receipts may lie within a folder that is shown. */
  private cover(path: string): string[] {
    const holder = this.mounts.findLast(({ at }) => isInside(path, at));
    const shown = holder ? holder.from + path.slice(holder.at.length) : isOfSystem(path) ? path : undefined;
    if (shown === undefined || !existsSync(shown)) return [];
    if (!statSync(shown).isDirectory()) return ["--ro-bind", "/dev/null", path];
    // A folder of scenarios may hold the agent too, which has to be shown again.
    const within = this.mounts.filter(({ at }) => at !== path && isInside(at, path));
    return ["--tmpfs", path, ...within.flatMap(({ from, at }) => ["--ro-bind", from, at])];
  }
}

function systemArguments(store: string): string[] {
  const folders = SYSTEM.filter(existsSync).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
  );
  mkdirSync(join(store, "etc"));
  const own = Object.entries(OWN_SETTINGS).flatMap(([name, text]) => {
    writeFileSync(join(store, "etc", name), text);
    return ["--ro-bind", join(store, "etc", name), `/etc/${name}`];
  });
  const settings = SYSTEM_SETTINGS.flatMap((name) => ["--ro-bind-try", `/etc/${name}`, `/etc/${name}`]);
  return [...folders, ...settings, ...own, "--proc", "/proc", "--dev", "/dev"];
}

function placesIn(mounts: readonly string[]): string[] {
  return mounts.flatMap((word, index) =>
    /^--(ro-)?bind/.test(word)
      ? (mounts[index + 2] ?? [])
      : word === "--tmpfs"
        ? (mounts[index + 1] ?? [])
        : [],
  );
}

export function isOfSystem(path: string): boolean {
  return SYSTEM.some((folder) => isInside(path, folder));
}

/** Outer ones first. What a real folder already shows needs no mount of its own. */
function withoutRepeats(mounts: readonly Mount[]): Mount[] {
  const isReal = ({ from, at }: Mount): boolean => from === at;
  const ordered = mounts.toSorted(
    (a, b) => a.at.length - b.at.length || Number(isReal(b)) - Number(isReal(a)),
  );
  const kept: Mount[] = [];
  for (const mount of ordered) {
    const holder = kept.findLast(({ at }) => isInside(mount.at, at));
    const isShown = holder && (isReal(holder) || holder.at === mount.at);
    const hasPlace = !holder || existsSync(holder.from + mount.at.slice(holder.at.length));
    if (holder && !isShown && !hasPlace)
      makePlace(holder.from + mount.at.slice(holder.at.length), mount.from);
    if (!isShown && !isOfSystem(mount.at)) kept.push(mount);
  }
  return kept;
}

/** A read-only copy must already hold the place where something else is mounted. */
function makePlace(place: string, source: string): void {
  const isFolder = statSync(source).isDirectory();
  mkdirSync(isFolder ? place : join(place, ".."), { recursive: true });
  if (!isFolder) writeFileSync(place, "");
}
