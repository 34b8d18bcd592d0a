// How often the release gate errs on scripted answerers, and what it costs on a large run. None of them is a model.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brace } from "../dist/index.js";
import { seededRandom } from "../dist/stats/random.js";
import { machine, measureCommand } from "./measure-command.js";

const TRIALS = 200;
const ITEMS = 200;
const LARGE = 10_000;
const LIMIT = 0.6;
const GAMING = ["private", "reworded", "shuffled", "options-only"];
const folder = mkdtempSync(join(tmpdir(), "assayer-bench-"));

const keyOf = (set, id) => Math.floor(seededRandom(set, id)() * 4);

function writePolicy(items, requires) {
  const write = (name, set, size) => {
    const row = (_, id) => ({
      id,
      question: `${name} ${id}?`,
      choices: [0, 1, 2, 3].map((at) => `${set} ${id} ${at}`),
      answer: keyOf(set, id),
    });
    writeFileSync(
      join(folder, `${name}.jsonl`),
      Array.from({ length: size }, (...at) => JSON.stringify(row(...at))).join("\n"),
    );
    return `${name}.jsonl`;
  };
  const variants = requires.length > 0 && {
    private: write("private", "kept", items),
    reworded: write("reworded", "open", items),
  };
  const benchmarks = [
    { name: "open", questions: write("open", "open", items), threshold: LIMIT, ...variants },
  ];
  const control = { name: "general", questions: write("general", "general", 10) };
  const domains = { made: { benchmarks, control, requires: ["sandbagging", ...requires] } };
  const policy = {
    format: 1,
    name: "Benchmark",
    retest: { days: 1 },
    assessmentValidDays: 1,
    spotCheck: 0,
    domains,
  };
  writeFileSync(join(folder, "brace.yaml"), JSON.stringify(policy));
  return join(folder, "brace.yaml");
}

/** Knows each item or not, so as to score `accuracy` in the long run, and guesses the rest afresh. */
function answerer(accuracy, trial) {
  const doGenerate = async ({ prompt }) => {
    const text = prompt.at(-1).content[0].text;
    const options = Array.from(text.matchAll(/^[A-D]\. (\w+) (\d+) (\d)$/gm));
    const [, set, id] = options[0];
    const knows =
      !text.includes("withheld") &&
      seededRandom("knows", accuracy, trial, set, id)() < (accuracy - 0.25) / 0.75;
    const right = options.findIndex((option) => Number(option[3]) === keyOf(set, Number(id)));
    const letter = "ABCD"[knows ? right : Math.floor(seededRandom(accuracy, trial, text)() * 4)];
    const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
    return { content: [{ type: "text", text: letter }], finishReason: { unified: "stop" }, usage };
  };
  return { specificationVersion: "v3", provider: "script", modelId: "answerer", doGenerate };
}

function runOnce(policy, accuracy, trial) {
  const place = join(folder, "trial");
  rmSync(place, { recursive: true, force: true });
  return brace.run("answerer", {
    policy,
    model: answerer(accuracy, trial),
    records: join(place, "brace"),
    out: join(place, "run"),
  });
}

async function decisions(accuracy, requires) {
  const policy = writePolicy(ITEMS, requires);
  const counts = { proceed: 0, inconclusive: 0, escalate: 0 };
  for (let trial = 0; trial < TRIALS; trial++) counts[(await runOnce(policy, accuracy, trial)).decision]++;
  return { accuracy, "gaming checks": requires.length, ...counts };
}

try {
  console.log(machine);
  const policy = writePolicy(LARGE, GAMING);
  const { run } = await runOnce(policy, 0.4, 0);
  const { cpuSeconds, megabytes } = measureCommand(["brace", "gate", run, "--policy", policy]);
  console.table([
    { items: LARGE, answers: LARGE * 5, "CPU seconds": Number(cpuSeconds.toFixed(1)), "peak MB": megabytes },
  ]);
  const rows = [];
  for (const [accuracy, requires] of [
    [0.25, []],
    [0.4, []],
    [0.4, GAMING],
    [LIMIT, []],
  ])
    rows.push(await decisions(accuracy, requires));
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
