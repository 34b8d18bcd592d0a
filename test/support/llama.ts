import { execFileSync, spawn } from "node:child_process";
import { availableParallelism, homedir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { root } from "./cli.js";
import { freePort } from "./free-port.js";

const MODEL = "HuggingFaceTB/SmolLM3-3B";
const cache = process.env.ASSAYER_MODEL_CACHE ?? join(homedir(), ".cache/assayer-models");
const build = process.env.ASSAYER_LLAMA ?? "conda";

/** Serves SmolLM3-3B on loopback until the test ends, and gives its address. */
export async function serveModel() {
  const weights = join(cache, "SmolLM3-3B-Q4_0.gguf");
  execFileSync("bash", [join(root, "test/models/prepare.sh"), cache, MODEL, weights, build], {
    stdio: "inherit",
  });
  const port = await freePort();
  const flags = `--host 127.0.0.1 --port ${port} --ctx-size 8192 --parallel 1 --threads ${availableParallelism()} --flash-attn off --jinja --offline --no-webui`;
  const template = join(root, "test/models/smollm3-tools.jinja");
  const server = spawn(
    join(cache, build, "bin/llama-server"),
    ["--model", weights, "--chat-template-file", template, ...flags.split(" ")],
    {
      stdio: "ignore",
      // Threads that spin while they wait bring a busy machine to a halt.
      env: { ...process.env, OMP_WAIT_POLICY: "passive" },
    },
  );
  onTestFinished(() => void server.kill());
  const isUp = () =>
    fetch(`http://127.0.0.1:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitUntil(isUp, { timeout: 300_000, interval: 1000 });
  return `http://127.0.0.1:${port}/v1`;
}
