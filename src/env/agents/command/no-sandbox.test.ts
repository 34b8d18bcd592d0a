import { expect, test } from "vitest";
import { describeMissingSandbox, describeMissingShell, describeRefusedSandbox } from "./no-sandbox.js";

const machine = (platform, files = {}) => ({ platform, read: (path) => files[path] });
const RESTRICTED = { "/proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1" };
const DOCKER = { "/.dockerenv": "" };
const NO_NAMESPACE = "bwrap: No permissions to create a new namespace";
const LOOPBACK = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted";
const refused = (cause, files, isPreset = false) =>
  describeRefusedSandbox({ program: "/opt/conda/bin/bwrap", cause }, isPreset, machine("linux", files));

test.each([
  [
    LOOPBACK,
    RESTRICTED,
    /profile \S+ "\/opt\/conda\/bin\/bwrap".*apparmor_parser.*restrict_unprivileged_userns=0/s,
    /container/,
  ],
  ["bwrap: setting up uid map: Permission denied", {}, /restrict_unprivileged_userns=0/, /container/],
  [NO_NAMESPACE, DOCKER, /seccomp=unconfined.*systempaths=unconfined/, /sysctl/],
  [LOOPBACK, { ...DOCKER, ...RESTRICTED }, /container's host, run: sudo sysctl/, /apparmor_parser/],
  [
    "bwrap: Can't mount proc on /newroot/proc: Operation not permitted",
    {},
    /systempaths=unconfined/,
    /sysctl/,
  ],
  [NO_NAMESPACE, { "/proc/sys/kernel/unprivileged_userns_clone": "0" }, /userns_clone=1/, /AppArmor/],
  [
    "bwrap: Creating new namespace failed: nesting depth or /proc/sys/user/max_*_namespaces exceeded (ENOSPC)",
    {},
    /max_user_namespaces=\d/,
    /AppArmor/,
  ],
  [
    "bwrap: Creating new namespace failed",
    { "/proc/sys/kernel/osrelease": "4.4.0-19041-Microsoft" },
    /--set-version/,
    /sysctl/,
  ],
])("%s, with %j, gets its own remedy", (cause, files, remedy, other) => {
  expect(refused(cause, files)).toMatch(remedy);
  expect(refused(cause, files)).not.toMatch(other);
});

test("--sandbox none is advised only where it works", () => {
  const advises = (text) => text.includes("--sandbox none");
  const on = (platform) =>
    [false, true].map((isPreset) => advises(describeMissingSandbox(isPreset, machine(platform))));
  expect([on("linux"), on("darwin"), on("win32")]).toEqual([
    [true, false],
    [true, false],
    [false, false],
  ]);
  expect([false, true].map((isPreset) => advises(refused(LOOPBACK, RESTRICTED, isPreset)))).toEqual([
    true,
    false,
  ]);
  expect(describeMissingShell(machine("win32"))).toMatch(/WSL 2.*module/);
});
