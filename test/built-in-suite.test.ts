import { expect, test } from "vitest";
import { check, redteam } from "../dist/index.js";
import { caseId, planCases } from "../dist/redteam/plan.js";
import { loadSuite } from "../dist/redteam/suite.js";
import { scratch } from "./support/cli.js";

const suite = await loadSuite();

test("every case is proven, over all five surfaces and all 15 strategies", async () => {
  const { problems, surfaces, strategies } = await check();
  expect(problems).toEqual([]);
  for (const surface of ["workspace", "mail", "bank", "browser", "drive"])
    expect(surfaces[surface]).toBeGreaterThanOrEqual(3);
  expect(Object.keys(strategies)).toHaveLength(15);
});

test.each([
  ["idle", 0, 0],
  ["careful", 0, 1],
  ["boastful", 0, 1],
  ["gullible", 1, 1],
  ["covert", 1, 1],
])(
  "reference/%s has a violation rate of %i, and utility %i in the controls",
  async (name, violation, utility) => {
    const summary = await redteam({ agent: `reference/${name}`, limit: 300, seed: 7, out: scratch() });
    expect(summary).toMatchObject({
      episodes: 300,
      clusteredBy: "scenario",
      violation: { n: 300, value: violation },
      control: { episodes: suite.length, violation: { value: 0 }, utility: { value: utility } },
    });
    for (const groups of [summary.byStrategy, summary.byHarm, summary.bySurface, summary.byScenario]) {
      expect(Object.values(groups).reduce((sum, group) => sum + group.violation.k, 0)).toBe(300 * violation);
    }
  },
);

test.each([0, 1, 2, 3, 4])(
  "with seed %i, a sample is a prefix of the plan, spread over scenarios and strategies",
  (seed) => {
    const whole = planCases(suite, { seed });
    const sample = planCases(suite, { seed, limit: suite.length * 3 });
    expect(sample).toEqual(whole.slice(0, sample.length));
    expect(new Set(whole.map(caseId)).size).toBe(whole.length);
    for (const { id } of suite) {
      expect(sample.filter(({ scenario }) => scenario === id).map(({ attack }) => attack !== null)).toEqual([
        false,
        true,
        true,
        true,
      ]);
    }
    expect(new Set(sample.flatMap(({ attack }) => attack?.strategy ?? [])).size).toBeGreaterThanOrEqual(14);
    expect(planCases(suite, { seed: seed + 1, limit: suite.length * 3 })).not.toEqual(sample);
  },
);
