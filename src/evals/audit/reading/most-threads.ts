import { readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { MEGABYTE } from "../../../core/input/byte-stream.js";
import { unlessItFails } from "../../../core/input/errors.js";

/** A thread takes about 40 MB. The rest is for the records and the summary. */
const MEMORY_A_THREAD = 200 * MEGABYTE;

/** What this process may use. In a container, Node 20 counts all of the host's cores. */
export function mostThreads(
  cores = availableParallelism(),
  memory = Math.min(process.constrainedMemory() || Number.POSITIVE_INFINITY, totalmem()),
  cpuLimit = unlessItFails(() => readFileSync("/sys/fs/cgroup/cpu.max", "utf8")) ?? "",
): number {
  const [quota = 0, period = 0] = cpuLimit.split(" ").map(Number);
  return Math.min(cores, Math.ceil(quota / period) || cores, Math.ceil(memory / MEMORY_A_THREAD));
}
