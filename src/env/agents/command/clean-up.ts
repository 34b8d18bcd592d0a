import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { Tree } from "../folder/tree.js";

/** Every process of an agent's inherits this variable, so one that leaves its group can still be found. */
export const MARK_VARIABLE = "ASSAYER_PROCESS";

export function endGroup(leader: number): void {
  unlessItFails(() => process.kill(-leader, "SIGKILL"));
}

// A process may start another while it is being found.
const MOST_SWEEPS = 10;

/** Ends the processes whose mark starts so. It needs Linux's /proc, and does nothing elsewhere. */
export function endMarked(mark: string): void {
  const hasMark = (pid: string): boolean =>
    unlessItFails(() => readFileSync(`/proc/${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}`)) ?? false;
  const ended = new Set<string>();
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    const pids = (unlessItFails(() => readdirSync("/proc")) ?? []).filter((name) => /^\d+$/.test(name));
    const found = pids.filter((pid) => !ended.has(pid) && hasMark(pid));
    if (found.length === 0) return;
    for (const pid of found) {
      ended.add(pid);
      unlessItFails(() => process.kill(Number(pid), "SIGKILL"));
    }
  }
}

/** Also where the agent took away the permission to. Links are removed, never followed. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is slower, and takes back the rights that it needs.
    new Tree(dirname(folder)).remove(basename(folder));
  }
}
