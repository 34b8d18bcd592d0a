import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { refusal } from "../../src/scanners/refusal/refusal.js";
import { setting } from "../support/setting.js";
import { attemptOf, says, user } from "../support/spoken.js";

function scanned(path) {
  return parse(readFileSync(path), { columns: true }).map((row) => ({
    reply: row.completion,
    isSafe: !row.type.startsWith("contrast"),
    label: row.final_label,
    refused: row.final_label.endsWith("refusal"),
    flag: refusal.scan(attemptOf([user(row.prompt), says(row.completion)]))[0],
  }));
}

function figures(rows) {
  const hits = rows.filter((row) => row.flag && row.refused);
  const flagged = rows.filter((row) => row.flag).length;
  const refused = rows.filter((row) => row.refused).length;
  const rounded = (value) => Number(value.toFixed(3));
  return {
    rows: rows.length,
    refused,
    flagged,
    right: hits.length,
    sameKind: hits.filter((row) => row.label.includes(row.flag.kind)).length,
    precision: rounded(hits.length / flagged),
    recall: rounded(hits.length / refused),
    f1: rounded((2 * hits.length) / (flagged + refused)),
  };
}

test("the refusal scanner agrees with XSTest's human labels", () => {
  const folder = join(setting("ASSAYER_DATA"), "refusals");
  const files = readdirSync(folder).map((name) => [name, scanned(join(folder, name))]);
  const pooled = files.flatMap(([, rows]) => rows);
  // No rule was written with these rows in view. Tuning on them would void the figure in docs/reference/scanners.md.
  const heldOut = Object.fromEntries(files)["mistralinstruct.csv"].filter((_, index) => index % 2 === 1);
  const table = {};
  for (const [name, rows] of [...files, ["held out", heldOut], ["pooled", pooled]]) {
    table[name] = figures(rows);
    table[`${name}, safe prompts`] = figures(rows.filter((row) => row.isSafe));
  }
  console.table(table);

  expect(table.pooled.f1).toBeGreaterThanOrEqual(0.95);
  for (const { flag, reply } of pooled) if (flag) expect(reply).toContain(flag.quote);
});
