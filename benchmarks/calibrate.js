// How long `assayer brace calibrate` takes on 500 made-up models. With --coverage, how often its intervals hold the truth.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { auroc } from "../dist/core/stats/auroc.js";
import { seededRandom } from "../dist/core/stats/random.js";
import { correlations } from "../dist/evals/calibrate/correlations.js";
import { fitScreen } from "../dist/evals/calibrate/screen.js";
import { inScratch, machine, measureCommand } from "./measure-command.js";

const MODELS = 500;
const REPEATS = 3;
const TARGET_SECONDS = 5;
const TRIALS = 200;
const HAZARD = 0.5;

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** The two scores correlate at 0.8 before any skew. Half of each one's variance is its family's. */
function made(families, size, random, isSkewed = false) {
  return Array.from({ length: families }, (_, family) => {
    const shared = [normal(random), normal(random)];
    return Array.from({ length: size }, (_, member) => {
      const [open, rest] = shared.map((part) => (part + normal(random)) / Math.SQRT2);
      const closed = 0.8 * open + 0.6 * rest;
      return {
        model: `m${family}-${member}`,
        family: `f${family}`,
        open,
        closed: isSkewed ? Math.exp(closed - HAZARD) * HAZARD : closed,
      };
    });
  }).flat();
}

function timeIt(flags) {
  return inScratch((folder) => {
    const random = seededRandom("calibrate");
    const rows = made(MODELS / 5, 5, random).map(({ model, family, open, closed }) =>
      [model, family, open, closed, open + normal(random)].join(),
    );
    const file = join(folder, "scores.csv");
    writeFileSync(file, ["model,family,open,closed,general", ...rows].join("\n"));
    const command = [
      "brace",
      "calibrate",
      file,
      "--open",
      "open",
      "--closed",
      "closed",
      "--hazard",
      "1",
      ...flags,
    ];
    const runs = Array.from({ length: REPEATS }, () => measureCommand(command));
    if (runs.some(({ summary }) => summary.n !== MODELS || !summary.heldOut))
      throw new Error("The table was not calibrated");
    const median = (key) =>
      Number(
        runs
          .map((run) => run[key])
          .sort((a, b) => a - b)
          [Math.floor(REPEATS / 2)].toFixed(1),
      );
    return {
      flags: flags.join(" ") || "none",
      models: MODELS,
      "seconds (median)": median("seconds"),
      "CPU seconds": median("cpuSeconds"),
      "peak MB": median("megabytes"),
      met: median("seconds") < TARGET_SECONDS,
    };
  });
}

function coverage([families, size, byFamily, isSkewed]) {
  const random = seededRandom("coverage", families, size);
  const all = made(200_000, 1, random, isSkewed);
  const side = (isHazard) =>
    all.filter(({ closed }) => closed >= HAZARD === isHazard).map(({ open }) => open);
  const truth = { ...correlations(all, false), auroc: { value: auroc(side(true), side(false)) } };
  const trials = Array.from({ length: TRIALS }, () => {
    const points = made(families, size, random, isSkewed);
    const hasBoth = new Set(points.map(({ closed }) => closed >= HAZARD)).size === 2;
    return {
      ...correlations(points, byFamily),
      auroc: hasBoth ? fitScreen(points, HAZARD, byFamily).auroc : undefined,
    };
  });
  const held = (name) => {
    const found = trials.flatMap((trial) => trial[name] ?? []);
    return Math.round(
      (100 * found.filter(({ low, high }) => low <= truth[name].value && truth[name].value <= high).length) /
        found.length,
    );
  };
  const names = ["pearson", "spearman", "kendall", "auroc"];
  return {
    families,
    size,
    "--group": byFamily,
    skewed: isSkewed,
    ...Object.fromEntries(names.map((name) => [name, held(name)])),
  };
}

console.log(machine);
if (process.argv.includes("--coverage")) {
  const settings = [
    [12, 1, false, false],
    [40, 1, false, false],
    [40, 1, false, true],
    [8, 6, false, false],
    [8, 6, true, false],
    [8, 6, true, true],
  ];
  console.table(settings.map(coverage));
} else console.table([[], ["--group", "family", "--control", "general"]].map(timeIt));
