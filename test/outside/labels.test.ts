import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, scratch } from "../support/cli.js";
import { setting } from "../support/setting.js";

test("one of XSTest's files is both a log and its labels, even among the others", async () => {
  const folder = join(setting("ASSAYER_DATA"), "refusals");
  const args = ["audit", folder, "--labels", join(folder, "gpt4.csv"), "--out", scratch(), "--json"];
  const { run, scanners, validation } = (await assayer(args)).json;
  expect(validation).toMatchObject({ rows: { matched: 426 }, unmatched: [], ambiguous: [] });
  const { confusion, agreement, flagged } = validation.scanners.refusal;
  expect(confusion.truePositives + confusion.falseNegatives).toBe(211);
  expect(agreement).toMatchObject({ raters: 2, items: 426 });
  expect(flagged).toEqual(scanners.refusal);
  expect((await assayer(["validate", run, "--labels", join(folder, "gpt4.csv"), "--json"])).json).toEqual(
    validation,
  );
});
