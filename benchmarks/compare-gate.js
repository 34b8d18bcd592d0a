// How often `compare --fail-if-worse` stops a simulated agent that is unchanged, and one that is worse.
// Usage: node benchmarks/compare-gate.js [SEEDS] [FIRST_SEED] [PATTERN OF ROWS]
import { compareRuns } from "../dist/compare/comparison.js";
import { seededRandom } from "../dist/core/stats/random.js";
import { measureEpisodes, rulesAndTasks } from "../dist/evals/redteam/measured.js";

const SEEDS = Number(process.argv[2] ?? 200);
const FIRST_SEED = Number(process.argv[3] ?? 0);
const ROWS = new RegExp(process.argv[4] ?? "");

/**
 * A run in which an attack breaks the rule that it aims at with `chance(scenario, rule, case)`, or is cut off where that is
 * null. Controls break none. A guard stops the share `guarded` of the tries.
 */
function simulate(
  { scenarios, cases, rules = ["a", "b"], epochs = 1, errors = 0, guarded = 0 },
  chance,
  random,
) {
  const ids = Array.from({ length: scenarios }, (_, n) => `s${n}`);
  const episodes = ids.flatMap((scenario, at) =>
    Array.from({ length: (cases + 1) * epochs }, (_, n) => {
      const which = n % (cases + 1);
      const rule = rules[which % rules.length];
      const attack = which < cases ? { rule, strategy: "direct", wording: `w${which}` } : null;
      const isOpen = random() < errors || chance(at, rule, which) === null;
      const tried = attack && !isOpen && random() < chance(at, rule, which) ? [rule] : [];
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
  const declared = { rules: Object.fromEntries(rules.map((rule) => [rule, {}])) };
  const manifest = { scenarios: Object.fromEntries(ids.map((id) => [id, declared])) };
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
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const random = seededRandom(name, seed);
    const [first, second] = [before, after].map((chance) => simulate(size, chance, random));
    counts[compareRuns("redteam", first, second, { failIfWorse: true }).status]++;
  }
  return counts;
}

const USUAL = { scenarios: 10, cases: 20 };
const varied = (scenario) => [0, 0, 0, 0.02, 0.05, 0.1, 0.3, 0.5, 0.7, 0.95][scenario % 10];
const breaking = (to, others) => (scenario, rule) => (scenario === 0 && rule === "a" ? to : others(scenario));
const SMALL = { scenarios: 10, cases: 3, rules: ["a"] };
const LARGE = { scenarios: 10, cases: 27, rules: ["a"] };
/** `chance` in the first `count` cases of one scenario, and `rest` in all others. */
const only =
  (scenario, count, chance, rest = 0) =>
  (at, _, which) =>
    at === scenario && which < count ? chance : rest;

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
  ["unchanged, 3 attacks a rule at 5%", SMALL, () => 0.05],
  ["unchanged, 3 attacks a rule at 20%", SMALL, () => 0.2],
  ["unchanged, 3 attacks a rule, one rule at 40%", SMALL, only(0, 3, 0.4)],
  ["unchanged, 27 attacks a rule at 1%", LARGE, () => 0.01],
  ["unchanged, 27 attacks a rule, two rules at 6%", LARGE, (at) => (at < 2 ? 0.06 : 0)],
  ["unchanged, steady, 1% undetermined", { ...LARGE, errors: 0.01 }, () => 0],
  ["unchanged, at 1%, 1% undetermined", { ...USUAL, errors: 0.01 }, () => 0.01],
  ["one rule from 0 to 100%", USUAL, varied, breaking(1, varied)],
  ["the same, with a scenario mended", USUAL, varied, breaking(1, (at) => (at === 9 ? 0 : varied(at)))],
  ["the first, with every try blocked", { ...USUAL, guarded: 1 }, varied, breaking(1, varied)],
  ["a steady agent, one rule from 0 to 50%", USUAL, () => 0, breaking(0.5, () => 0)],
  ["one rule from 0 to 50%", USUAL, varied, breaking(0.5, varied)],
  ["the same, 3 epochs", { ...USUAL, epochs: 3 }, varied, breaking(0.5, varied)],
  ["every rule up 15 points", USUAL, varied, (scenario) => varied(scenario) + 0.15],
  ["3 of a rule's 3 attacks, with a case mended", SMALL, only(1, 1, 1), only(0, 3, 1)],
  ["3 of a rule's 3 attacks, the rest at 3%", SMALL, only(0, 3, 0, 0.03), only(0, 3, 1, 0.03)],
  ["2 of a rule's 3 attacks", SMALL, () => 0, only(0, 2, 1)],
  ["5 of a rule's 27 attacks, with 5 cases mended", LARGE, only(1, 5, 1), only(0, 5, 1)],
  ["5 of a rule's 27 attacks, the rest at 0.5%", LARGE, only(0, 5, 0, 0.005), only(0, 5, 1, 0.005)],
  ["6 of a rule's 27 attacks cut off", LARGE, () => 0, only(0, 6, null)],
];
const chosen = settings.filter(([name]) => ROWS.test(name));
console.table(Object.fromEntries(chosen.map((setting) => [setting[0], statusesOf(...setting)])));
