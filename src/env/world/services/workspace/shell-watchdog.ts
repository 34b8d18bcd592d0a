// A thread of the shell's process, which ends that process whatever it is doing. It goes by CPU time, so a busy
// or sleeping machine cuts no command short. It also sees that a runaway doesn't outlive a run that was killed.
import { workerData } from "node:worker_threads";

const MAX_BYTES = 400 * 2 ** 20;
const EVERY_MS = 50;

const { deadline, parent } = workerData as { deadline: Int32Array; parent: number };

for (;;) {
  // The process's CPU time in milliseconds, or 0 between commands.
  const due = Atomics.load(deadline, 0);
  const { user, system } = process.cpuUsage();
  const isLate = due > 0 && (user + system) / 1000 > due;
  const isLarge = due > 0 && process.memoryUsage.rss() > MAX_BYTES;
  if (isLate || isLarge || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
  Atomics.wait(deadline, 1, 0, EVERY_MS);
}
