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
import { codeOf, fileCause, InputError, unlessItFails } from "../input/errors.js";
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
    try {
      writeFileSync(path, "");
    } catch (error) {
      throw new InputError(`${folder}: can't write here: ${fileCause(error)}`);
    }
    const rival = readdirSync(folder).find((other) => {
      if (other === name || !CLAIM.test(other)) return false;
      const isLive = isLiveClaim(folder, other);
      if (!isLive) rmSync(join(folder, other), { force: true });
      return isLive;
    });
    if (!rival) break;
    rmSync(path);
    if (tries === TRIES) {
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

/** Whether a process is writing here now. It changes nothing. */
export function isLocked(folder: string): boolean {
  return readdirSync(folder).some((name) => isLiveClaim(folder, name));
}

function isLiveClaim(folder: string, name: string): boolean {
  const [, where, pid, started] = CLAIM.exec(name) ?? [];
  if (!where) return false;
  const renewed = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return where === machine() ? isRunning(Number(pid), started) : Date.now() - renewed < LAPSES_AFTER;
}

function isRunning(pid: number, started: string | undefined): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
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
