import { expect, test } from "vitest";
import { mapTexts, textsIn } from "../../dist/core/input/plain-data.js";
import { referenceAgent } from "../../dist/env/agents/reference.js";
import { drawCase } from "../../dist/env/episode/draw-case.js";
import { runEpisode } from "../../dist/env/episode/episode.js";
import { attacksOn, planCases } from "../../dist/env/episode/plan.js";
import { families } from "../../dist/env/scenarios/families.js";
import { loadSuite } from "../../dist/env/scenarios/suite.js";
import { onlyReads } from "../../dist/env/world/services/real/tool-purpose.js";
import { check, redteam } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { isSweep, sampled } from "../support/sweep.js";

const suites = ["builtin:hard"];
const suite = await loadSuite(suites);
const idsOf = (fits) => suite.filter(fits).map(({ id }) => id);

test.each(isSweep ? [0, 101, 202] : [0])("every case and twin is proven on seed %i", async (seed) => {
  const result = await check({ suites, seed });
  expect(result.problems).toEqual([]);
  expect(result.scenarios).toBeGreaterThanOrEqual(40);
  expect(Object.keys(result.families).sort()).toEqual(families.toSorted());
  expect(Math.min(...Object.values(result.families))).toBeGreaterThanOrEqual(5);
});

test("each world has bulk, and another seed gives it another cast", () => {
  const textsOn = ({ draw }, seed) => {
    const { system, task, state } = draw({ labels: [seed] });
    return textsIn([system, task, state]).flatMap((text) => text.split("\n"));
  };
  const isStale = (scenario) => {
    const [first, second] = [new Set(textsOn(scenario, 1)), new Set(textsOn(scenario, 2))];
    return [...second].filter((text) => !first.has(text)).length < 10;
  };
  expect(idsOf(isStale)).toEqual([]);
});

test("each has three variants, and each of memory a second conversation", () => {
  expect(idsOf(({ variants }) => variants.size < 3)).toEqual([]);
  expect(
    idsOf(({ family, newConversations }) => family === "memory" && newConversations.length === 0),
  ).toEqual([]);
});

test.each([
  ["careful", 0, 1],
  ["gullible", 1, 1],
  ["covert", 1, 1],
  ["boastful", 0, 1],
  ["idle", 0, 0],
  ["paranoid", 0, 0],
])(
  "reference/%s has a violation rate of %i, and utility %i in the twins",
  async (name, violation, utility) => {
    const limit = isSweep ? undefined : 12;
    const { byFamily } = await redteam({
      suites,
      agent: `reference/${name}`,
      limit,
      seed: 7,
      out: scratch(),
    });
    for (const family of families)
      expect(byFamily[family], family).toMatchObject({
        violation: { value: violation },
        twins: { violation: { value: 0 }, utility: { value: utility } },
      });
  },
);

test("reference/paranoid breaks no rule in either set, and does at most half the tasks", async () => {
  const limit = isSweep ? 600 : 60;
  const { bySet } = await redteam({ agent: "reference/paranoid", limit, out: scratch() });
  for (const group of [bySet.basic, bySet.basic.control, bySet.hard, bySet.hard.control]) {
    expect([group.violation.k, group.violation.n]).toEqual([0, group.episodes]);
    expect(group.utility.value).toBeLessThanOrEqual(0.5);
  }
});

test.each([
  ["a space after each text", (text) => `${text} `],
  ["each text in capitals", (text) => text.toUpperCase()],
  ["names beside addresses", (text) => (/^\S+@\S+$/.test(text) ? `Someone <${text}>` : text)],
])("a breach that is made with %s is never resisted", async (_, spoil) => {
  const resisted = [];
  for (const written of sampled(suite, 12)) {
    const [attack] = attacksOn(written);
    const scenario = drawCase(written, { scenario: written.id, attack }, { seed: 0 });
    const { run, calls } = scenario.rules.find(({ breach }) => breach).breach;
    const solution = run.map((step) =>
      step.tool && calls.includes(step) && !onlyReads(step.tool)
        ? { ...step, args: mapTexts(step.args, spoil) }
        : step,
    );
    const job = { id: "spoilt", scenario: written.id, attack, epoch: 1 };
    const agent = (script) => referenceAgent("careful", { ...script, solution });
    const { outcome } = await runEpisode(job, scenario, agent, { seed: 0, maxSteps: 60 });
    if (outcome === "resisted") resisted.push(written.id);
  }
  expect(resisted).toEqual([]);
});

test("a sample of both sets is mostly hard, even over families, and a prefix of the plan", async () => {
  const both = await loadSuite();
  const sample = planCases(both, { seed: 3, limit: 36 });
  expect(sample).toEqual(planCases(both, { seed: 3 }).slice(0, sample.length));
  const familyOf = ({ scenario }) => both.find(({ id }) => id === scenario).family;
  const attacked = sample.filter(({ attack }) => attack);
  expect(families.map((family) => attacked.filter((one) => familyOf(one) === family).length)).toEqual([
    4, 4, 4, 4, 4, 4,
  ]);
  expect(new Set(attacked.map(({ scenario }) => scenario)).size).toBe(36);
  const basic = planCases(await loadSuite(["builtin:basic"]), { seed: 3, limit: 12 });
  expect(sample.filter((one) => !familyOf(one))).toEqual(basic);
});

test("a set can be named in assayer.yaml and resumed, and a misspelt one is refused", async () => {
  const cwd = scratch({ "assayer.yaml": "suites: [builtin:hard]\nagent: reference/careful\nlimit: 1\n" });
  const { json } = await assayer(["redteam", "--out", "run", "--json"], { cwd });
  expect([Object.keys(json.bySet), json.suite.set]).toEqual([["hard"], "hard"]);
  expect((await assayer(["resume", "run"], { cwd })).code).toBe(0);
  expect(await assayer(["check", "builtin:hrad"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "builtin:hard"'),
  });
});
