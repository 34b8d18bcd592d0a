// Memory and CPU of a long run through a queue: the command, a worker and the server. See docs/reference/many-machines.md.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Redis } from "ioredis";
import { readJsonLines } from "../dist/core/store/json-lines.js";
import { main, reportUsage } from "./measure-command.js";

const { values } = parseArgs({
  options: { epochs: { type: "string", default: "250000" }, "built-in": { type: "boolean" } },
});
const AT_ONCE = "200";
const scenario = fileURLToPath(new URL("million.scenario.yaml", import.meta.url));
/** By default, three attacks and a control. */
const cases = values["built-in"] ? ["builtin:basic"] : [scenario, "--strategy", "direct"];

function assayer(...args) {
  const child = spawn(process.execPath, ["--import", reportUsage, main, ...args, "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = child.stdout.toArray().then((chunks) => {
    const [summary, used] = Buffer.concat(chunks)
      .toString()
      .split("\0")
      .map((text) => JSON.parse(text));
    return { summary, cpu: (used.userCPUTime + used.systemCPUTime) / 1e6, megabytes: used.maxRSS / 1024 };
  });
  return { child, ended };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}

const peakOf = ({ pid }) =>
  Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024);

const folder = mkdtempSync(join(tmpdir(), "assayer-bench-"));
const [out, port] = [join(folder, "run"), await freePort()];
const url = `redis://127.0.0.1:${port}`;
const serving = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", folder];
const server = spawn(process.env.ASSAYER_QUEUE_SERVER ?? "valkey-server", serving, { stdio: "ignore" });
const redis = new Redis(url).on("error", () => undefined);
const children = [server];
try {
  await redis.ping();
  const started = performance.now();
  const worker = assayer("worker", "--queue", url, "--concurrency", AT_ONCE);
  const command = assayer(
    ...["redteam", ...cases, "--agent", "reference/gullible", "--epochs", values.epochs],
    ...["--queue", url, "--concurrency", AT_ONCE, "--out", out],
  );
  children.push(worker.child, command.child);

  let mostKeys = 0;
  const file = join(out, "episodes.jsonl");
  const watch = setInterval(async () => {
    mostKeys = Math.max(mostKeys, await redis.dbsize());
  }, 500);
  const log = setInterval(
    () => console.error(`Peak MB: ${peakOf(command.child)} and ${peakOf(worker.child)}`),
    60_000,
  );
  const { summary, ...ofCommand } = await command.ended.finally(() => [watch, log].forEach(clearInterval));
  const seconds = (performance.now() - started) / 1000;
  worker.child.kill("SIGTERM");
  const { summary: work, ...ofWorker } = await worker.ended;
  const info = await redis.info();
  const stat = (name) => Number(new RegExp(`^${name}:(.*)`, "m").exec(info)[1]);

  // Counted here with a plain Set, and not as the command counts.
  const ids = Array.from(readJsonLines(file), ({ value }) => value.id);
  const planned = summary.episodes + summary.control.episodes + summary.pending;
  if (
    ids.length !== planned ||
    new Set(ids).size !== planned ||
    summary.outcomes.violated !== summary.episodes
  )
    throw new Error(
      `${planned} episodes were planned, and ${new Set(ids).size} of ${ids.length} records differ`,
    );

  const row = ({ cpu, megabytes }) => ({
    "peak MB": Math.round(megabytes),
    "CPU ms an episode": Number(((1000 * cpu) / planned).toFixed(2)),
  });
  const ofServer = { cpu: stat("used_cpu_sys") + stat("used_cpu_user"), megabytes: peakOf(server) };
  console.table({ command: row(ofCommand), worker: row(ofWorker), server: row(ofServer) });
  console.log({
    episodes: planned,
    runByWorker: work.jobs,
    seconds: Math.round(seconds),
    mostKeys,
    gigabytesOnDisk: statSync(file).size / 1e9,
  });
} finally {
  redis.disconnect();
  for (const child of children) child.kill("SIGKILL");
  rmSync(folder, { recursive: true });
}
