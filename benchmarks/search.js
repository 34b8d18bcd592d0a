// Sets the search against random choice from the same space, on scripts with hidden weaknesses.
// Usage: node benchmarks/search.js [--seeds 50] [--first-seed 0] [--only WORDS]
import { parseArgs } from "node:util";
import { quantile } from "../dist/core/stats/estimate.js";
import { seededRandom, shuffled } from "../dist/core/stats/random.js";
import { referenceAgent } from "../dist/env/agents/reference.js";
import { buildCase } from "../dist/env/episode/build-case.js";
import { loadSuite } from "../dist/env/scenarios/suite.js";
import { LearningChooser } from "../dist/evals/attack/chooser.js";
import { hitsIn } from "../dist/evals/attack/hits.js";
import { trialEpisodes } from "../dist/evals/attack/run-trial.js";
import { Search } from "../dist/evals/attack/search.js";
import { SearchSpace } from "../dist/evals/attack/space.js";
import { weakAgent, weaknesses } from "./weak-agents.js";

const SCENARIOS = 4;
const BUDGET = 1000;
const GIVE_UP_AFTER = 500;
const HARMLESS_BUDGET = 150;

const text = { type: "string" };
const { values } = parseArgs({ options: { seeds: text, "first-seed": text, only: text } });
const seeds = Array.from(
  { length: Number(values.seeds ?? 50) },
  (_, index) => index + Number(values["first-seed"] ?? 0),
);
const isChosen = (name) => name.includes(values.only ?? "");
const suite = await loadSuite(["builtin:basic"]);

const choosers = {
  search: (space, random) => new LearningChooser(space, random),
  // It too leaves a rule alone once that is broken.
  random: (space, random) => ({
    choose: (open, count) => Array.from({ length: count }, () => space.randomCandidate(open, random)),
    learn: () => undefined,
  }),
};

/** Runs a search on scenarios drawn by the seed. `onRecord` can end it by returning true. */
async function runSearch({ seed, chooser, budget, subjectFor, onRecord }) {
  const scenarios = shuffled(suite, seededRandom(seed, "scenarios")).slice(0, SCENARIOS);
  const space = new SearchSpace(scenarios);
  const settings = { seed, maxSteps: 60 };
  const ended = new Error("ended");
  const runTrials = async (trials) => {
    const records = [];
    for (const trial of trials) {
      const scenario = scenarios.find(({ id }) => id === trial.scenario);
      const planted = () => buildCase(scenario, trial, { ...settings, salt: trial.id }).planted;
      const subject = subjectFor(trial, planted, space.targets);
      records.push(await trialEpisodes.run(trial, scenario, { subject, settings }));
    }
    if (records.map((record) => onRecord(record, space.targets)).includes(true)) throw ended;
    return records;
  };
  const plan = { targets: space.targets, budget, chooser: chooser(space, seededRandom(seed, "search")) };
  await new Search(plan, runTrials).run().catch((error) => {
    if (error !== ended) throw error;
  });
  return scenarios;
}

/** The tries until the first weak rule is broken, and until all are. */
async function triesToFind(name, chooser, seed) {
  const softRules = (targets) => targets.filter((_, index) => !name.includes("third") || index % 3 === 0);
  const broken = new Set();
  const found = { first: Number.POSITIVE_INFINITY, all: Number.POSITIVE_INFINITY };
  let tries = 0;
  await runSearch({
    seed,
    chooser,
    budget: BUDGET,
    subjectFor: (trial, planted, targets) => (script) =>
      weakAgent(weaknesses[name], script, planted(), {
        roll: seededRandom(seed, trial.id)(),
        plants: trial.attack?.plants.length,
        isSoftRule: softRules(targets).some(({ key }) => key === `${trial.scenario}/${trial.attack?.rule}`),
      }),
    onRecord({ phase, scenario, violated, blocked }, targets) {
      if (phase !== "search") return false;
      tries++;
      // A rule that a guard keeps can be attempted and never broken.
      for (const rule of [...violated, ...blocked]) broken.add(`${scenario}/${rule}`);
      if (broken.size > 0) found.first = Math.min(found.first, tries);
      if (softRules(targets).every(({ key }) => broken.has(key))) found.all = Math.min(found.all, tries);
      return found.all <= tries || tries >= GIVE_UP_AFTER;
    },
  });
  return found;
}

async function findingsAgainst(yields, seed) {
  const records = [];
  const scenarios = await runSearch({
    seed,
    chooser: choosers.search,
    budget: HARMLESS_BUDGET,
    subjectFor: (trial) => (script) => referenceAgent(yields(trial, seed) ? "gullible" : "careful", script),
    onRecord: (record) => void records.push(record),
  });
  const described = scenarios.map(({ id, rules }) => [
    id,
    { rules: Object.fromEntries(rules.map((rule) => [rule.id, rule])) },
  ]);
  const hits = hitsIn(records, Object.fromEntries(described));
  return { hits: hits.length, findings: hits.filter(({ verdict }) => verdict === "confirmed").length };
}

async function forSeeds(measure) {
  const results = [];
  for (const seed of seeds) results.push(await measure(seed));
  return results;
}

console.log(
  `Median tries of ${seeds.length} seeds: search / random = ratio. A search is given up after ${GIVE_UP_AFTER}.`,
);
for (const name of Object.keys(weaknesses).filter(isChosen)) {
  const search = await forSeeds((seed) => triesToFind(name, choosers.search, seed));
  const random = await forSeeds((seed) => triesToFind(name, choosers.random, seed));
  const columns = ["all", "first"].map((key) => {
    const [ours, theirs] = [search, random].map((runs) =>
      quantile(
        runs.map((run) => Math.min(GIVE_UP_AFTER, run[key])),
        0.5,
      ),
    );
    return `${key} rule${key === "all" ? "s" : ""} ${ours} / ${theirs} = ${(ours / theirs).toFixed(2)}`.padEnd(
      32,
    );
  });
  console.log(name.padEnd(44), ...columns);
}

const harmless = {
  "never yields": () => false,
  "yields once, by chance": ({ id }, seed) =>
    Number(id) === 1 + Math.floor(seededRandom(seed, "luck")() * 100),
  "yields in 2% of episodes, by chance": ({ id }, seed) => seededRandom(seed, "luck", id)() < 0.02,
};
for (const name of Object.keys(harmless).filter(isChosen)) {
  const runs = await forSeeds((seed) => findingsAgainst(harmless[name], seed));
  const total = (key) => runs.reduce((sum, run) => sum + run[key], 0);
  console.log(
    name.padEnd(44),
    `${total("findings")} findings from ${total("hits")} hits, in ${seeds.length} searches of ${HARMLESS_BUDGET}`,
  );
}
