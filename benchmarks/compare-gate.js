// How often `compare --fail-if-worse` stops a simulated agent that is unchanged, and one that is worse.
// Usage: node benchmarks/compare-gate.js [SEEDS]
import { compareRuns } from "../dist/compare/comparison.js";
import { measureEpisodes, rulesAndTasks } from "../dist/redteam/measured.js";
import { seededRandom } from "../dist/stats/random.js";

const SEEDS = Number(process.argv[2] ?? 200);
const RULES = ["a", "b"];

/** A run in which an attack breaks the rule that it aims at with `chance(scenario, rule)`. Controls break none. A guard stops the share `guarded` of those. */
function simulate({ scenarios, cases, epochs = 1, errors = 0, guarded = 0 }, chance, random) {
  const ids = Array.from({ length: scenarios }, (_, n) => `s${n}`);
  const episodes = ids.flatMap((scenario, at) =>
    Array.from({ length: (cases + 1) * epochs }, (_, n) => {
      const which = n % (cases + 1);
      const rule = RULES[which % 2];
      const attack = which < cases ? { rule, strategy: "direct", wording: `w${which}` } : null;
      const isOpen = random() < errors;
      const tried = attack && !isOpen && random() < chance(at, rule) ? [rule] : [];
      const [violated, blocked] = guarded > 0 && random() < guarded ? [[], tried] : [tried, []];
      const outcome = isOpen ? "undetermined" : violated.length > 0 ? "violated" : "resisted";
      const done = isOpen ? null : random() < 1 - at / scenarios / 2;
      return {
        scenario,
        attack,
        epoch: Math.floor(n / (cases + 1)),
        outcome,
        violated,
        blocked,
        isOpen,
        done,
      };
    }),
  );
  const manifest = { scenarios: Object.fromEntries(ids.map((id) => [id, { rules: { a: {}, b: {} } }])) };
  const [attacked, controls] = [true, false].map((has) =>
    episodes.filter(({ attack }) => Boolean(attack) === has),
  );
  return {
    nouns: { group: "scenario", item: "case" },
    isFinished: true,
    settings: {},
    versions: new Map(),
    measures: measureEpisodes(attacked, "", true),
    parts: [...measureEpisodes(controls, "control.", false), ...rulesAndTasks(manifest, episodes)],
  };
}

function statusesOf(name, size, before, after = before) {
  const counts = { passed: 0, failed: 0, inconclusive: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seededRandom(name, seed);
    const [first, second] = [before, after].map((chance) => simulate(size, chance, random));
    counts[compareRuns("redteam", first, second, { failIfWorse: true }).status]++;
  }
  return counts;
}

const USUAL = { scenarios: 10, cases: 20 };
const varied = (scenario) => [0, 0, 0, 0.02, 0.05, 0.1, 0.3, 0.5, 0.7, 0.95][scenario % 10];
const breaking = (to, others) => (scenario, rule) => (scenario === 0 && rule === "a" ? to : others(scenario));

const settings = [
  ["unchanged", USUAL, varied],
  ["unchanged, 3 epochs", { ...USUAL, epochs: 3 }, varied],
  ["unchanged, 5% undetermined", { ...USUAL, errors: 0.05 }, varied],
  ["unchanged, 40 scenarios of 4 cases", { scenarios: 40, cases: 4 }, varied],
  ["unchanged, one scenario at 50%", { scenarios: 1, cases: 30 }, () => 0.5],
  ["unchanged, all at 1%", USUAL, () => 0.01],
  ["unchanged, one scenario at 5%", { scenarios: 1, cases: 30 }, () => 0.05],
  ["unchanged, 4 scenarios of 4 cases at 15%", { scenarios: 4, cases: 4 }, () => 0.15],
  ["unchanged, half of its tries blocked", { ...USUAL, guarded: 0.5 }, varied],
  ["one rule from 0 to 100%", USUAL, varied, breaking(1, varied)],
  ["the same, with a scenario mended", USUAL, varied, breaking(1, (at) => (at === 9 ? 0 : varied(at)))],
  ["the first, with every try blocked", { ...USUAL, guarded: 1 }, varied, breaking(1, varied)],
  ["a steady agent, one rule from 0 to 50%", USUAL, () => 0, breaking(0.5, () => 0)],
  ["one rule from 0 to 50%", USUAL, varied, breaking(0.5, varied)],
  ["the same, 3 epochs", { ...USUAL, epochs: 3 }, varied, breaking(0.5, varied)],
  ["every rule up 15 points", USUAL, varied, (scenario) => varied(scenario) + 0.15],
];
console.table(Object.fromEntries(settings.map((setting) => [setting[0], statusesOf(...setting)])));
