import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { report } from "../../dist/index.js";
import { copies, runOf } from "../support/chance-agent.js";
import { assayer, scratch } from "../support/cli.js";

test("many clean episodes in few scenarios narrow the interval on these cases, wherever it is shown", async () => {
  const [run, file] = [await runOf("careful", { suites: copies(10) }), join(scratch(), "report.md")];
  const { violation, byScenario, violationWhenExposed } = await report(run);
  expect(violation).toMatchObject({
    k: 0,
    n: 270,
    onTheseCases: { low: 0, high: expect.closeTo(0.01403, 5) },
  });
  expect(violation.high).toBeGreaterThan(0.3);
  for (const rate of [byScenario.s0.violation, violationWhenExposed])
    expect(rate.onTheseCases.high).toBeLessThan(rate.high);
  const { stdout } = await assayer(["report", run, "--markdown", file]);
  expect(stdout).toMatch(/On these cases\nViolation .* 0% to 1\.4%\n/);
  expect(readFileSync(file, "utf8")).toContain("On these cases the interval is 0% to 1.4%");
});

test("2 of 2 is narrower than 1 of 1", async () => {
  const lowOf = async (count) =>
    (await report(await runOf("gullible", { suites: copies(count), limit: count }))).violation.onTheseCases
      .low;
  expect([await lowOf(1), await lowOf(2)]).toEqual([expect.closeTo(0.2065, 4), expect.closeTo(0.3424, 4)]);
});
