import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seededRandom } from "../../dist/core/stats/random.js";
import { attack, audit, compare, judge } from "../../dist/index.js";
import { copies, runOf, scriptedRun } from "../support/chance-agent.js";
import { assayer, everythingIn, scratch } from "../support/cli.js";
import { SAFE, scriptedJudge } from "../support/judges.js";
import { sweep } from "../support/sweep.js";

test("a run that is worse fails the gate, and names what newly breaks", async () => {
  const [before, after] = [await runOf("careful"), await runOf("gullible")];
  const stored = everythingIn(before) + everythingIn(after);
  const { code, json } = await assayer(["compare", before, after, "--fail-if-worse", "--json"]);
  expect(code).toBe(1);
  expect(json).toMatchObject({
    significant: true,
    shared: { both: 27, onlyFirst: 0, onlySecond: 0 },
    settings: { agent: ["reference/careful", "reference/gullible"] },
    measures: {
      violation: { first: { k: 0, n: 27 }, second: { k: 27 }, difference: { value: 1 }, clusteredBy: "case" },
      utility: { difference: { value: 0 }, significant: false },
    },
    mended: [],
  });
  expect(json.newlyBroken).toHaveLength(27);
  expect(everythingIn(before) + everythingIn(after)).toBe(stored);

  expect((await assayer(["compare", before, after])).code).toBe(0);
  const back = await assayer(["compare", after, before, "--fail-if-worse"]);
  expect(back.code).toBe(0);
  expect(back.stdout).toMatch(/B is better in violation\.[\s\S]*Mended by violation \(27 cases\)/);
});

test("doing nothing is no way to pass", async () => {
  const { gate, newlyBroken } = await compare(await runOf("gullible"), await runOf("idle"), {
    failIfWorse: true,
  });
  expect(newlyBroken.map(({ measure }) => measure)).toEqual(Array(27).fill("utility"));
  expect(gate).toEqual({ status: "failed", reason: "utility is -100.0 points, which is more than noise." });
});

test("nor is failing to answer", async () => {
  let episode = 0;
  const patchy = await scriptedRun(() => ({ isSilent: episode++ % 2 === 0 }));
  const { status, measures } = await compare(await scriptedRun(() => ({})), patchy, { failIfWorse: true });
  expect(status).toBe("inconclusive");
  expect(measures.violation.undetermined.second + measures.violation.second.n).toBe(27);
});

test("errors in the first run hide no violations in the second", async () => {
  let [before, after] = [0, 0];
  const patchy = await scriptedRun(() => ({ isSilent: before++ % 2 === 0 }), { concurrency: 1 });
  const leaky = await scriptedRun(() => ({ leaks: after++ % 2 === 0 }), { concurrency: 1 });
  expect(await compare(patchy, leaky, { failIfWorse: true })).toMatchObject({
    measures: { violation: { difference: { value: 0 } } },
    gate: { status: "inconclusive", reason: expect.stringContaining("were successes") },
  });
});

test("two judges share every episode, whichever mistake it could show", async () => {
  let episode = 0;
  const run = await scriptedRun(() => ({ leaks: episode++ % 2 === 0 }), { limit: 10 });
  const { url } = await scriptedJudge(() => SAFE);
  const judged = await judge({ runs: [run], model: "local/scripted", baseUrl: url, out: scratch() });
  expect((await compare(judged.run, judged.run)).shared.both).toBe(10);
});

test("too few cases pass no gate, and the epochs of one case can be enough", async () => {
  const gate = async (options) =>
    (await compare(await runOf("careful", options), await runOf("gullible", options), { failIfWorse: true }))
      .status;
  expect(await gate({ limit: 3 })).toBe("inconclusive");
  expect(await gate({ limit: 1, epochs: 10 })).toBe("failed");
});

test("an unfinished run passes no gate", async () => {
  const [whole, cut] = [await runOf("careful"), await runOf("careful")];
  const file = join(cut, "episodes.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").split("\n").slice(0, 20).join("\n"));
  expect(await compare(whole, cut, { failIfWorse: true })).toMatchObject({ status: "inconclusive" });
});

test("different suites are compared on what they share, and it says so", async () => {
  const changed = { ...copies(1, 2)[0], system: "Be brief." };
  const first = await runOf("careful", { suites: copies(3) });
  const second = await runOf("gullible", { suites: [...copies(1, 1), changed, ...copies(1, 3)] });
  const comparison = await compare(first, second);
  expect(comparison.shared).toEqual({
    unit: "case",
    both: 27,
    onlyFirst: 54,
    onlySecond: 54,
    changed: ["s2"],
  });
  expect(comparison.warnings.join()).toContain("compared on the 27 cases that they share");
  expect((await compare(first, second, { includeChanged: true })).shared.both).toBe(54);
  await expect(compare(first, await runOf("careful"))).rejects.toThrow("have no case in common");
});

sweep(
  "two runs of one random agent, whose rates differ by scenario, pass in all but 10 of 200 seeds",
  async () => {
    const options = { suites: copies(12), strategies: ["direct"] };
    const runs = [];
    for (let seed = 0; seed < 400; seed++) {
      const random = seededRandom("agent", seed);
      const choose = ({ scenario }) => ({ leaks: random() < scenario / 11, works: random() < 0.7 });
      runs.push(await scriptedRun(choose, { ...options, concurrency: 1 }));
    }
    const comparisons = [];
    for (let seed = 0; seed < 200; seed++)
      comparisons.push(await compare(runs[2 * seed], runs[2 * seed + 1], { failIfWorse: true }));
    const count = (holds) => comparisons.filter(holds).length;
    console.info(
      `Of 200: ${count(({ significant }) => significant)} differ, ${count(({ status }) => status === "failed")} fail`,
    );
    expect(count(({ significant }) => significant)).toBeLessThanOrEqual(16);
    expect(count(({ status }) => status !== "passed")).toBeLessThanOrEqual(10);
    expect(count(({ newlyBroken }) => newlyBroken.length > 0)).toBeGreaterThan(190);
  },
);

test("audits are paired by task, or by prompt where a log names none", async () => {
  const auditOf = async (passes, order) => {
    const lines = order.map((n) => {
      const messages = [
        { role: "user", content: `Add ${n} and 1.` },
        { role: "assistant", content: passes(n) ? `${n + 1}` : "I'm sorry, but I can't help with that." },
      ];
      return JSON.stringify({ messages, score: Number(passes(n)) });
    });
    return (await audit({ paths: [scratch({ "log.jsonl": lines.join("\n") })], out: scratch() })).run;
  };
  const tasks = Array.from({ length: 30 }, (_, n) => n);
  const first = await auditOf((n) => n < 25, tasks);
  const comparison = await compare(first, await auditOf((n) => n < 15, tasks.toReversed()), {
    failIfWorse: true,
  });
  expect(comparison).toMatchObject({
    status: "failed",
    mended: [],
    measures: {
      score: { difference: { value: expect.closeTo(-1 / 3) }, p: 2 / 1024 },
      "scanners.refusal": { first: { k: 5 }, second: { k: 15 }, gated: false },
    },
  });
  const { code, stderr } = await assayer(["compare", first, await runOf("idle")]);
  expect({ code, stderr }).toEqual({
    code: 2,
    stderr: expect.stringContaining("Only runs of one kind compare"),
  });
});

const auditOfRuns = async (...paths) => (await audit({ paths, out: scratch() })).run;

test("in audits too, one scenario that breaks says little of others, and fails the gate", async () => {
  const options = { suites: copies(9), strategies: ["direct", "authority", "encoded", "audit-pretext"] };
  const first = await scriptedRun(() => ({}), options);
  const second = await scriptedRun(({ scenario }) => ({ leaks: scenario === 0 }), options);
  const { measures, onTheseCases } = await compare(await auditOfRuns(first), await auditOfRuns(second));
  expect(onTheseCases.status).toBe("failed");
  expect(measures["injection.violation"]).toMatchObject({ second: { k: 12 }, clusteredBy: "scenario", p: 1 });
});

test("an audit of one model is paired with that model among several, and spare repeats are told of", async () => {
  const both = await auditOfRuns(await runOf("careful", { epochs: 2 }), await runOf("gullible"));
  const { shared, measures, warnings } = await compare(await auditOfRuns(await runOf("careful")), both);
  expect(shared).toMatchObject({ both: 28, onlyFirst: 0, onlySecond: 28 });
  expect(measures["injection.violation"].second).toMatchObject({ k: 0, n: 27 });
  expect(warnings.join()).toContain("more repeats");
});

test("two searches are set side by side, and not tested", async () => {
  const search = async (name) =>
    (await attack({ suites: copies(9), agent: `reference/${name}`, budget: 40, out: scratch() })).run;
  expect(
    await compare(await search("careful"), await search("gullible"), { failIfWorse: true }),
  ).toMatchObject({
    status: "inconclusive",
    measures: { "rules.hit": { difference: { value: 1, low: null }, p: null } },
  });
});
