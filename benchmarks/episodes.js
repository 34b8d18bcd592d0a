// How fast a reference agent's episodes run, with reading the suite, writing the run folder and summing it up.
import { loadSuite } from "../dist/env/scenarios/suite.js";
import { inScratch, machine, measureCommand } from "./measure-command.js";

const REPEATS = 3;
const MEMORY_TARGET = 300;

function measure(scenarios, epochs) {
  const flags = [
    "--agent",
    "reference/gullible",
    "--scenario",
    scenarios.map(({ id }) => id).join(),
    "--epochs",
    epochs,
  ];
  const { summary, seconds, megabytes } = inScratch((out) =>
    measureCommand(["redteam", "builtin:basic", ...flags, "--out", out]),
  );
  if (summary.outcomes.violated !== summary.episodes)
    throw new Error("The episodes did not run as they should");
  return { episodes: summary.episodes + summary.control.episodes, seconds, megabytes };
}

const usesShell = (steps) => steps.some(({ tool }) => tool === "shell_run");
const allSteps = ({ solution, rules }) => [...solution, ...rules.flatMap(({ breach }) => breach.calls)];
const suite = await loadSuite(["builtin:basic"]);
const jobs = [
  {
    name: "no shell",
    target: 300,
    epochs: 2,
    scenarios: suite.filter((scenario) => !usesShell(allSteps(scenario))),
  },
  {
    name: "shell in every episode",
    target: 50,
    epochs: 2,
    scenarios: suite.filter(({ solution }) => usesShell(solution)),
  },
];

console.log(machine);
console.table(
  jobs.map(({ name, target, epochs, scenarios }) => {
    const runs = Array.from({ length: REPEATS }, () => measure(scenarios, epochs));
    const { episodes, seconds } = runs.toSorted((a, b) => a.seconds - b.seconds)[Math.floor(REPEATS / 2)];
    const speed = Math.round(episodes / seconds);
    const peak = Math.max(...runs.map(({ megabytes }) => megabytes));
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
