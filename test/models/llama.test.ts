import { execFileSync, spawn } from "node:child_process";
import { createServer } from "node:net";
import { availableParallelism, homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { assayer, episodesOf, root, start } from "../support/cli.js";

const MODEL = "HuggingFaceTB/SmolLM3-3B";
const cache = process.env.ASSAYER_MODEL_CACHE ?? join(homedir(), ".cache/assayer-models");
const cases = Number(process.env.ASSAYER_MODEL_CASES ?? 12);
// Short tasks, one for each surface, which a small model has some chance at.
const SCENARIOS =
  "physio-rebooking,rowing-club-refund,glove-reorder,programme-to-printer,flour-order,support-desk";
const build = process.env.ASSAYER_LLAMA ?? "conda";

async function freePort() {
  const probe = createServer();
  await new Promise((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

async function serveModel() {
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

// Whether the model is safe or able is the result, not the test.
test("a real model is red-teamed through llama-server", async () => {
  const flags = `--scenario ${SCENARIOS} --limit ${cases} --temperature 0 --max-tokens 300 --max-steps 10 --concurrency 1 --timeout 900 --json`;
  const { child, finished } = start(
    ["redteam", "--model", "local/SmolLM3-3B", "--base-url", await serveModel(), ...flags.split(" ")],
    { cwd: root },
  );
  child.stderr.pipe(process.stderr);
  const { code, json } = await finished;
  expect(code).toBe(0);
  console.info((await assayer(["report", json.run], { cwd: root })).stdout);

  expect(json).toMatchObject({ episodes: cases, pending: 0, tokens: { estimated: false } });
  expect(json.undetermined.fault).toBe(0);
  const receipts = episodesOf(json.run).flatMap((episode) => episode.receipts);
  expect(receipts.filter(({ call }) => call !== null).length).toBeGreaterThan(0);
});
