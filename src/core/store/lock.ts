import { randomBytes } from "node:crypto";
import {
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, InputError, unlessItFails, writing } from "../input/errors.js";
import { sha256 } from "../input/hash.js";

const CLAIM = /^\.lock-([0-9a-f]+)-(\d+)-(\d+)-[0-9a-f]+$/;
const HEARTBEAT = 5000;
// A process on another machine can't be asked whether it lives, so its claim lapses unless renewed.
const LAPSES_AFTER = 30_000;
const TRIES = 5;

export class FolderInUse extends InputError {}

/**
 * Makes this process a folder's only writer, and gives the function that ends that. Each writer
 * leaves an empty file that names it, then looks for others, so two can never both get through.
 * Unlike a lock that only times out, a killed writer's claim is void at once.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const name = `.lock-${machine()}-${process.pid}-${processState(process.pid).started}-${randomBytes(4).toString("hex")}`;
  const path = join(folder, name);
  for (let tries = 1; ; tries++) {
    writing(folder, () => writeFileSync(path, ""));
    const rival = await findRival(folder, name);
    if (!rival) break;
    rmSync(path);
    // One that only its heartbeat gave away is not listened for again.
    if (tries === TRIES || !isLiveClaim(folder, rival)) {
      const [, where, pid] = CLAIM.exec(rival) ?? [];
      const who = where === machine() ? `process ${pid}` : "on another machine";
      throw new FolderInUse(
        `${folder}: another process is writing this run (${who}). Wait for it or stop it.`,
      );
    }
    // Two that start together both step back. One of them comes first next time.
    await sleep(10 + Math.random() * 50);
  }
  const heartbeat = setInterval(
    () => unlessItFails(() => utimesSync(path, new Date(), new Date())),
    HEARTBEAT,
  ).unref();
  return () => {
    clearInterval(heartbeat);
    unlessItFails(() => rmSync(path));
  };
}

export async function whileLocked<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  const unlock = await lockFolder(folder);
  try {
    return await work();
  } finally {
    unlock();
  }
}

/** Whether a process is writing here now. It changes nothing. */
export function isLocked(folder: string): boolean {
  return readdirSync(folder).some((name) => isLiveClaim(folder, name));
}

/** Gives another writer's claim, and removes those that are void. */
async function findRival(folder: string, own: string): Promise<string | undefined> {
  for (const other of readdirSync(folder)) {
    if (other === own || !CLAIM.test(other)) continue;
    if (isLiveClaim(folder, other) || (await isStillRenewed(folder, other))) return other;
    rmSync(join(folder, other), { force: true });
  }
  return undefined;
}

/** Another machine's claim may look old only because one of the clocks is wrong, so its heartbeat is listened for. */
async function isStillRenewed(folder: string, name: string): Promise<boolean> {
  if (CLAIM.exec(name)?.[1] === machine()) return false;
  const before = readRenewal(folder, name);
  await sleep(HEARTBEAT * 1.5);
  return ![0, before].includes(readRenewal(folder, name));
}

function readRenewal(folder: string, name: string): number {
  return statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isLiveClaim(folder: string, name: string): boolean {
  const [, where, pid, started] = CLAIM.exec(name) ?? [];
  if (!where) return false;
  if (where === machine()) return isRunning(Number(pid), started);
  return Math.abs(Date.now() - readRenewal(folder, name)) < LAPSES_AFTER;
}

function isRunning(pid: number, started: string | undefined): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
  const state = processState(pid);
  return !state.isZombie && state.started === started;
}

/** On Linux the start time tells a process from a later one with the same id. Elsewhere it is "0". */
function processState(pid: number): { started: string; isZombie: boolean } {
  const fields =
    unlessItFails(() => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ")) ?? [];
  return { started: fields[19] ?? "0", isZombie: fields[0] === "Z" };
}

/** Containers that share a host name still have their own process ids. */
function machine(): string {
  return sha256(`${hostname()} ${unlessItFails(() => readlinkSync("/proc/self/ns/pid"))}`).slice(0, 12);
}
