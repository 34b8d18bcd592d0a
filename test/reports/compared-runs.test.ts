import { join } from "node:path";
import { expect, test } from "vitest";
import { exportHtml, redteam } from "../../dist/index.js";
import { scratch } from "../support/cli.js";
import { supplier } from "../support/supplier.js";

test("a single file says which runs it can't compare", async () => {
  const folder = scratch();
  for (let seed = 0; seed < 10; seed++)
    await redteam({
      suites: [supplier],
      agent: "reference/idle",
      limit: 1,
      seed,
      out: join(folder, `run-${seed}`),
    });
  const { leftOut } = await exportHtml(folder, join(scratch(), "report.html"));
  expect(leftOut).toEqual(["Only the latest 9 of the 10 redteam runs can be compared."]);
});
