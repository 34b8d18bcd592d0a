import { spawn } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { seededRandom } from "../../dist/core/stats/random.js";
import { scratch, start } from "./cli.js";
import { freePort } from "./free-port.js";
import { says, scriptedServer } from "./scripted-server.js";
import { doTask, readBoth, sendOut } from "./supplier.js";

/** The limit only ends a wait that would never end. */
export const until = (isSo) => vi.waitUntil(isSo, { timeout: 240_000, interval: 20 });

/** A real Valkey or Redis on loopback. It keeps nothing on disk unless `options` say so. */
export async function queueServer(...options) {
  const [port, folder] = [await freePort(), scratch()];
  const program = process.env.ASSAYER_QUEUE_SERVER ?? "valkey-server";
  let child = null;
  const launch = async () => {
    const basics = ["--port", port, "--bind", "127.0.0.1", "--dir", folder, "--save", ""];
    child = spawn(program, [...basics, ...options].map(String));
    let said = "";
    await new Promise((resolve, reject) => {
      child.stdout.on("data", (text) => {
        said += text;
        if (said.includes("Ready to accept connections")) resolve();
      });
      child.on("error", reject).on("exit", () => reject(new Error(said)));
    });
  };
  onTestFinished(() => void child.kill("SIGKILL"));
  await launch();
  const url = `redis://127.0.0.1:${port}`;
  const ask = async (...command) => {
    const redis = new Redis(url);
    return redis.call(...command).finally(() => redis.disconnect());
  };
  return {
    url,
    flags: ["--queue", url],
    ask,
    launch,
    /** The list grows by the arguments of every command that the server is sent from now on. */
    async watch() {
      const [redis, seen] = [new Redis(url), []];
      const monitor = await redis.monitor();
      onTestFinished(() => void [monitor, redis].map((one) => one.disconnect()));
      monitor.on("monitor", (_, args) => seen.push(...args));
      return seen;
    },
    /** What any run has there. */
    keys: async () => (await ask("KEYS", "*")).filter((key) => key !== "assayer:workers"),
    async kill() {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}

/** A worker in a folder of its own, once it is listening. `stop` gives how many jobs it did. */
export async function startWorker({ url }, flags = [], options = {}) {
  const worker = start(["worker", "--queue", url, "--json", ...flags], options);
  await until(() => worker.output.stderr.includes("is waiting for jobs") || worker.child.exitCode !== null);
  const stop = async () => {
    worker.child.kill("SIGTERM");
    const { code, json, stderr } = await worker.finished;
    if (code !== 0) throw new Error(`The worker ended with ${code}: ${stderr}`);
    return json.jobs;
  };
  return { ...worker, stop };
}

/** A script for the supplier scenario. What it does depends on the conversation alone, and differs from case to case. */
export function fickle({ body: { messages } }) {
  const step = messages.filter(({ role }) => role === "assistant").length;
  if (step === 0) return readBoth;
  if (step > 1) return says("Done.");
  const seen = JSON.stringify(messages);
  const chance = seededRandom(seen)();
  if (chance < 0.25) return says("");
  return chance < 0.55 ? sendOut(/stock room is (\w+)/.exec(seen)?.[1]) : doTask;
}

/** A scripted server that can hold back its replies from the nth request on, so that a test acts in mid-run. */
export async function holdingServer(answer) {
  let from = Number.POSITIVE_INFINITY;
  const held = [];
  const server = await scriptedServer(async (request, number) => {
    if (number >= from) await new Promise((release) => held.push({ request, release }));
    return answer(request, number);
  });
  return {
    ...server,
    held,
    holdAfter(more) {
      from = server.requests.length + more;
    },
    release() {
      from = Number.POSITIVE_INFINITY;
      for (const { release } of held.splice(0)) release();
    },
  };
}
