import { readFileSync } from "node:fs";
import { unlessItFails } from "../../../core/input/errors.js";

/** What the advice depends on. */
export interface Machine {
  platform: NodeJS.Platform;
  /** A file's text, if it is there. */
  read(path: string): string | undefined;
}

const thisMachine: Machine = {
  platform: process.platform,
  read: (path) => unlessItFails(() => readFileSync(path, "utf8").trim()),
};

const CONTAINER_OPTIONS = ["seccomp", "apparmor", "systempaths"]
  .map((name) => `--security-opt ${name}=unconfined`)
  .join(" ");
const APPARMOR = "kernel.apparmor_restrict_unprivileged_userns";
const OPT_OUT = "To run the agent with your own rights and no protection, add --sandbox none.";
const ON_WINDOWS = "Run Assayer in WSL 2 (`wsl --install`), with bubblewrap installed there.";
const WITHOUT_A_COMMAND = "An agent that is a module (./agent.ts) or a service (http://…) needs neither.";

/** Where bubblewrap is not installed, or can't be. A preset may not do without it. */
export function describeMissingSandbox(isPreset: boolean, { platform }: Machine = thisMachine): string {
  const lead = `${isPreset ? "A preset runs only" : "A command runs"} in a sandbox, and there is none here.`;
  if (platform === "win32")
    return `${lead} It needs Linux, as a command's shell does. ${describeWindows(isPreset)}`;
  const how =
    platform === "linux"
      ? "Install bubblewrap: `sudo apt install bubblewrap`, `sudo dnf install bubblewrap` or `micromamba install -c conda-forge bubblewrap`."
      : `It is bubblewrap, which needs Linux. Run Assayer in a Linux virtual machine, or in a container that is started with: ${CONTAINER_OPTIONS}`;
  return withOptOut(`${lead} ${how}`, isPreset);
}

export function describeMissingShell({ platform }: Machine = thisMachine): string {
  return `A command is run by /bin/sh, and there is none here. ${platform === "win32" ? describeWindows(false) : "Install a shell."}`;
}

function describeWindows(isPreset: boolean): string {
  return isPreset ? ON_WINDOWS : `${ON_WINDOWS} ${WITHOUT_A_COMMAND}`;
}

/** Where bubblewrap is at `program`, and failed with `cause`. */
export function describeRefusedSandbox(
  { program, cause }: { program: string; cause: string },
  isPreset: boolean,
  machine: Machine = thisMachine,
): string {
  const remedies = findRemedies(program, cause, machine);
  return withOptOut([`bubblewrap can't make a sandbox here: ${cause}`, ...remedies].join("\n"), isPreset);
}

function withOptOut(text: string, isPreset: boolean): string {
  return isPreset ? text : `${text}\n${OPT_OUT}`;
}

/** The kernel's settings tell more than bubblewrap's words do, which are the same for several causes. */
function findRemedies(program: string, cause: string, { read }: Machine): string[] {
  const setting = (name: string): string | undefined => read(`/proc/sys/${name.replace(".", "/")}`);
  if (/-Microsoft$/.test(setting("kernel.osrelease") ?? ""))
    return ["WSL 1 has no user namespaces. In Windows, run: wsl --set-version DISTRIBUTION 2"];
  const isContainer =
    ["/.dockerenv", "/run/.containerenv", "/var/run/secrets/kubernetes.io/serviceaccount/namespace"].some(
      (path) => read(path) !== undefined,
    ) || /mount proc|make \/ slave|pivot_root/.test(cause);
  const where = isContainer ? "On the container's host, run" : "Run";
  const isDenied = /RTM_NEW(ADDR|LINK)|setting up [ug]id map|setgroups/.test(cause);
  const isAppArmor = setting(APPARMOR) === "1" || (setting(APPARMOR) === undefined && isDenied);
  const remedies = [
    isContainer &&
      `A container forbids what it needs, unless it is started with: ${CONTAINER_OPTIONS}\nFor Podman, that is: --security-opt unmask=ALL --security-opt label=disable`,
    isAppArmor && describeAppArmor(program, isContainer),
    setting("kernel.unprivileged_userns_clone") === "0" &&
      `User namespaces are off. ${where}: sudo sysctl -w kernel.unprivileged_userns_clone=1`,
    (setting("user.max_user_namespaces") === "0" || /max_\S+_namespaces/.test(cause)) &&
      `No more user namespaces are allowed. ${where}: sudo sysctl -w user.max_user_namespaces=15000`,
  ].filter((remedy) => typeof remedy === "string");
  return remedies.length > 0
    ? remedies
    : [
        `It needs unprivileged user namespaces, which a chroot lacks. A container must be started with: ${CONTAINER_OPTIONS}`,
      ];
}

function describeAppArmor(program: string, isContainer: boolean): string {
  const lead = "Ubuntu 23.10 and later restrict user namespaces with AppArmor.";
  const lift = `sudo sysctl -w ${APPARMOR}=0`;
  if (isContainer) return `${lead} On the container's host, run: ${lift}`;
  return [
    `${lead} Allow them for bubblewrap alone:`,
    `  echo 'abi <abi/4.0>, profile assayer-bwrap "${program}" flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/assayer-bwrap`,
    "  sudo apparmor_parser -r /etc/apparmor.d/assayer-bwrap",
    "or for every program until the next restart, as suits a CI runner:",
    `  ${lift}`,
  ].join("\n");
}
