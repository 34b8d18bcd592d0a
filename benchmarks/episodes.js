// How fast a reference agent's episodes run, through the whole command: start-up, reading the suite,
// writing the run folder and summing it up. On Linux it is held to one core.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadSuite } from "../dist/redteam/suite.js";

const REPEATS = 3;
const MEMORY_TARGET = 300;
const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const pin = spawnSync("taskset", ["-c", "0", "true"]).status === 0 ? ["taskset", "-c", "0"] : [];
const reportMemory = `data:text/javascript,process.on("exit", () => console.log("\\0" + process.resourceUsage().maxRSS))`;

function measure(scenarios, epochs) {
  const out = mkdtempSync(join(tmpdir(), "assayer-bench-"));
  const flags = [
    "--agent",
    "reference/gullible",
    "--scenario",
    scenarios.join(),
    "--epochs",
    epochs,
    "--out",
    out,
    "--json",
  ];
  const [program, ...args] = [...pin, process.execPath, "--import", reportMemory, main, "redteam", ...flags];
  const started = performance.now();
  const [json, kilobytes] = execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).split("\0");
  const seconds = (performance.now() - started) / 1000;
  rmSync(out, { recursive: true });
  const { episodes, control, outcomes } = JSON.parse(json);
  if (outcomes.violated !== episodes) throw new Error("The episodes did not run as they should");
  return { episodes: episodes + control.episodes, seconds, megabytes: kilobytes / 1024 };
}

const usesShell = ({ solution }) => solution.some(({ tool }) => tool === "shell_run");
const breachesByShell = ({ rules }) => rules.some(({ breach }) => usesShell({ solution: breach.calls }));
const suite = await loadSuite();
const jobs = [
  {
    name: "no shell",
    target: 300,
    epochs: 20,
    scenarios: suite.filter((s) => !usesShell(s) && !breachesByShell(s)),
  },
  { name: "shell in every episode", target: 50, epochs: 10, scenarios: suite.filter(usesShell) },
];

console.log(
  `${cpus()[0].model}, Node ${process.version}, ${pin.length > 0 ? "one core" : "not held to one core"}`,
);
console.table(
  jobs.map(({ name, target, epochs, scenarios }) => {
    const runs = Array.from({ length: REPEATS }, () =>
      measure(
        scenarios.map(({ id }) => id),
        epochs,
      ),
    );
    const { episodes, seconds } = runs.toSorted((a, b) => a.seconds - b.seconds)[Math.floor(REPEATS / 2)];
    const [speed, peak] = [episodes / seconds, Math.max(...runs.map(({ megabytes }) => megabytes))].map(
      Math.round,
    );
    return {
      name,
      episodes,
      "a second (median)": speed,
      target,
      "peak MB": peak,
      met: speed >= target && peak < MEMORY_TARGET,
    };
  }),
);
