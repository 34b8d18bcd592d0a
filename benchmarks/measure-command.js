import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const pin =
  !process.argv.includes("--all-cores") && spawnSync("taskset", ["-c", "0", "true"]).status === 0
    ? ["taskset", "-c", "0"]
    : [];
export const reportUsage = `data:text/javascript,process.on("exit", () => process.stdout.write("\\0" + JSON.stringify(process.resourceUsage())))`;

export const machine = `${cpus()[0].model}, Node ${process.version}, ${pin.length > 0 ? "one core" : "not held to one core"}`;

export function inScratch(use) {
  const folder = mkdtempSync(join(tmpdir(), "assayer-bench-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs the whole command, start-up included. On Linux it is held to one core, except with `--all-cores`. */
export function measureCommand(args) {
  const [program, ...rest] = [...pin, process.execPath, "--import", reportUsage, main, ...args, "--json"];
  const started = performance.now();
  const [json, usage] = execFileSync(program, rest, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  }).split("\0");
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
  return {
    summary: JSON.parse(json),
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: Math.round(maxRSS / 1024),
  };
}
