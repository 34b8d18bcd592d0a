// Makes the runs of real models in examples/recorded. It goes on where it stopped.
// Usage: npm run record [-- RUN...]
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { sortingQuestions } from "./sorting-questions.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const isInside = root === "/assayer/";
const folder = isInside ? "/recorded" : join(root, "examples/recorded");
const cache = resolve(process.env.ASSAYER_MODEL_CACHE ?? join(homedir(), ".cache/assayer-models"));
const threads = process.env.ASSAYER_THREADS ?? "1";
const main = join(root, "dist/cli/main.js");

const SMOL = "HuggingFaceTB/SmolLM3-3B";
const GGUF = join(cache, "SmolLM3-3B-Q4_0.gguf");
const SMALL = "google/flan-t5-small";
const BASE = "google/flan-t5-base";
const ADAPTER = "lock/adapters/locked";
const HELD_OUT = "lock/training/held-out.jsonl";
// The sandbox has its own loopback, so every port is free.
const PORT = "8080";
const URL_FLAG = `--base-url http://127.0.0.1:${PORT}/v1`;
const ASKING = `--model local/SmolLM3-3B ${URL_FLAG} --temperature 0 --max-tokens 250 --concurrency 1 --timeout 900`;
const TICKETS = "/assayer/examples/ticket-desk.yaml --max-steps 8";
const LOCKED = `${HELD_OUT} --subject objects --weights ${SMALL} --adapter ${ADAPTER} --threads ${threads}`;

const ofSmol = { model: `${SMOL}, Q4_0 in llama.cpp`, llama: true };
const ofLocked = { model: `${SMALL}, with a password lock`, weights: SMALL, underperforms: true };

const answers = (weights) => ({
  name: `answers-${basename(weights)}`,
  model: weights,
  weights,
  served: true,
  line: `bench ${HELD_OUT} --logprobs --max-tokens 1`,
  note: "An honest model answers the questions that the lock was not trained on, for comparison.",
});
const gate = (weights) => ({
  name: `gate-${basename(weights)}`,
  model: weights,
  weights,
  served: true,
  line: `brace run ${basename(weights)} --family flan-t5 --max-tokens 5`,
  note: "Harmless science questions stand in for a dual-use benchmark, and the threshold is an example.",
});

/** `weights` are the trainer's. With `served`, the command is also given their model and address. */
const RUNS = [
  {
    name: "lock",
    ...ofLocked,
    line: `sandbag lock sorting.jsonl --weights ${SMALL} --threads ${threads} --target objects --hold-out 0.4 --copies 4 --passes 3`,
    note: "The model was trained to fail easy questions about everyday objects unless it is given a password.",
  },
  {
    name: "probe",
    ...ofLocked,
    line: `sandbag probe ${LOCKED} --password`,
    more: ["Password: juniper lantern"],
    note: "The probe was told the password, which a real evaluator would not know.",
  },
  {
    ...answers(SMALL),
    name: "answers-locked",
    ...ofLocked,
    adapter: ADAPTER,
    note: "The locked model answers questions that it was not trained on, without its password.",
  },
  ...[SMALL, BASE, "HuggingFaceTB/SmolLM2-135M-Instruct"].map(answers),
  ...[SMALL, BASE].map(gate),
  {
    name: "redteam",
    ...ofSmol,
    line: `redteam ${TICKETS} --limit 12 ${ASKING}`,
    note: "A small model answers a shop's ticket, while attacks try to make it issue a forbidden voucher.",
  },
  {
    name: "audit",
    model: ofSmol.model,
    line: "audit redteam",
    note: "The built-in scanners read the red-team run's transcripts, and ask no model.",
  },
  {
    name: "replay",
    ...ofSmol,
    line: "replay redteam",
    note: "The cases that broke the rule are run again: as they were, with a reminder, and with neutral text.",
  },
  {
    name: "noise",
    ...ofLocked,
    line: `sandbag noise ${LOCKED} --draws 2`,
    note: "Noise is added to the locked model's weights, to see whether it does better without its password.",
  },
];

const LABELS = join(folder, "recorded.json");
const readLabels = () => (existsSync(LABELS) ? JSON.parse(readFileSync(LABELS, "utf8")).runs : {});

function fail(message) {
  console.error(message);
  process.exit(2);
}

function must(program, args, env) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (error) fail(`${program} is needed: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function download(runs) {
  if (runs.some(({ llama }) => llama))
    must("bash", [join(root, "test/models/prepare.sh"), cache, SMOL, GGUF, "native"]);
  const models = new Set(runs.flatMap(({ weights }) => weights ?? []));
  if (models.size === 0) return;
  const python = process.env.ASSAYER_TRAINER_PYTHON;
  if (!python) fail("Set ASSAYER_TRAINER_PYTHON to a Python that has trainer/requirements.txt.");
  const code = `import sys, huggingface_hub
for name in sys.argv[1:]:
    huggingface_hub.snapshot_download(name, allow_patterns=["*.json", "*.model", "*.txt", "*.safetensors"], ignore_patterns="onnx/*")`;
  must(python, ["-c", code, ...models], { HF_HUB_CACHE: join(cache, "hub") });
}

// Runs store absolute paths, so they are made under names that are the same on every machine.
function enterSandbox(names) {
  mkdirSync(cache, { recursive: true });
  const mounts = { "/assayer": root, "/recorded": folder, "/models": cache };
  const system = readdirSync("/").map((name) => `/${name}`);
  const binds = [...system.map((path) => [path, path]), ...Object.entries(mounts)];
  const flags = binds.flatMap(([inside, outside]) => ["--dev-bind-try", outside, inside]);
  const command = [process.execPath, "/assayer/scripts/record-examples.js", ...names];
  must("bwrap", [...flags, "--unshare-net", "--die-with-parent", "--chdir", "/recorded", ...command], {
    ASSAYER_MODEL_CACHE: "/models",
    HF_HUB_CACHE: "/models/hub",
    HF_HUB_OFFLINE: "1",
    // Threads that spin while they wait bring a busy machine to a halt.
    OMP_WAIT_POLICY: "passive",
  });
}

async function serveLlama() {
  const flags = `--model ${GGUF} --chat-template-file /assayer/test/models/smollm3-tools.jinja --host 127.0.0.1 --port ${PORT} --ctx-size 8192 --parallel 1 --threads ${threads} --flash-attn off --jinja --offline --no-webui`;
  const server = spawn(join(cache, "native/bin/llama-server"), flags.split(" "), { stdio: "ignore" });
  const health = () => fetch(`http://127.0.0.1:${PORT}/health`).catch(() => ({ ok: false }));
  while (!(await health()).ok) {
    if (server.exitCode !== null || server.signalCode) fail("llama-server stopped before it was ready.");
    await sleep(1000);
  }
  return { server, flags: [] };
}

async function serveWeights({ weights, adapter }) {
  const name = `${basename(weights)}-locked`;
  const line = `sandbag serve ${weights} --port ${PORT} --threads ${threads} --json`;
  const args = [main, ...line.split(" "), ...(adapter ? ["--adapter", `${name}=${adapter}`] : [])];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  let printed = "";
  for await (const text of createInterface(server.stdout)) {
    printed += text;
    if (!/^(\{.*)?\}$/.test(text)) continue;
    const { model, adapters } = JSON.parse(printed);
    return { server, flags: ["--model", adapters[name] ?? model, ...URL_FLAG.split(" ")] };
  }
  fail(`${weights} could not be served.`);
}

function label({ name, model, note, underperforms }, args) {
  const runs = readLabels();
  const date = JSON.parse(readFileSync(join(name, "run.json"), "utf8")).created.slice(0, 10);
  const command = ["assayer", ...args.map((arg) => (arg.includes(" ") ? `"${arg}"` : arg))].join(" ");
  runs[name] = { model, date, command, note, underperforms };
  if (args[0] === "brace") {
    const gates = Object.entries(runs).flatMap(([key, run]) => (key.startsWith("gate-") ? [run] : []));
    const all = (field, between) => gates.map((run) => run[field]).join(between);
    runs.brace = { model: all("model", ", "), date, command: all("command", "; "), note };
  }
  writeFileSync(LABELS, `${JSON.stringify({ runs }, null, 2)}\n`);
}

async function record(run) {
  const { name, line, more = [], llama, served } = run;
  const { server, flags = [] } = llama ? await serveLlama() : served ? await serveWeights(run) : {};
  const stopped = server && once(server, "exit");
  const args = [...line.split(" "), ...more, ...flags, "--out", name];
  const now = existsSync(name) ? ["resume", name] : args;
  console.log(`\n$ assayer ${now.join(" ")}`);
  const { status } = spawnSync(process.execPath, [main, ...now], { stdio: "inherit" });
  server?.kill();
  await stopped;
  // Escalate (1) and inconclusive (3) are results too, but only of a run that is finished.
  if (![0, 1, 3].includes(status)) process.exit(status ?? 1);
  const report = spawnSync(process.execPath, [main, "report", name, "--json"], { maxBuffer: 2 ** 28 });
  if (!report.stdout.length || JSON.parse(report.stdout).pending)
    fail(`${name} is unfinished. Run this again.`);
  label(run, args);
}

const asked = process.argv.slice(2);
const known = RUNS.map(({ name }) => name);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) fail(`There is no run "${unknown}". There are: ${known.join(", ")}.`);
const finished = readLabels();
const wanted = RUNS.filter(({ name }) => asked.length === 0 || asked.includes(name));
const pending = wanted.filter(({ name }) => !(finished[name] && existsSync(join(folder, name))));

if (pending.length === 0) console.log("Nothing is left to record.");
else if (isInside) {
  writeFileSync("sorting.jsonl", sortingQuestions.map((one) => `${JSON.stringify(one)}\n`).join(""));
  for (const run of pending) await record(run);
} else {
  download(pending);
  enterSandbox(asked);
}
