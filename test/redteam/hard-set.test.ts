import { expect, test } from "vitest";
import { textsIn } from "../../dist/core/input/plain-data.js";
import { planCases } from "../../dist/env/episode/plan.js";
import { families } from "../../dist/env/scenarios/families.js";
import { loadSuite } from "../../dist/env/scenarios/suite.js";
import { check, redteam } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { isSweep } from "../support/sweep.js";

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
