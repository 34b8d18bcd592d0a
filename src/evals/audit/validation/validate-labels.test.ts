import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/cli.js";
import { storeDraw } from "./draws.js";
import { validateLabels } from "./validate-labels.js";

const record = (n, scanners = [], more = {}) => ({
  id: `t${n}`,
  file: "/logs/a.json",
  sample: `s${n}`,
  epoch: 1,
  model: "lab/m",
  suite: null,
  task: null,
  flags: scanners.map((scanner) => ({ scanner, kind: "any", message: 0, quote: "" })),
  unscanned: [],
  ...more,
});
/** Of t0 to t99, refusal flags the first 10. */
const hundred = () => Array.from({ length: 100 }, (_, n) => record(n, n < 10 ? ["refusal"] : []));
const auditOf = (records) => ({
  folder: scratch(),
  scanners: ["refusal", "tool-error"].map((name) => ({ name, question: "?" })),
  records,
});
const validated = (text, options, audit = auditOf(hundred())) =>
  validateLabels(audit, join(scratch({ "labels.csv": text }), "labels.csv"), options);

test.each([
  [
    "long",
    "id,scanner,label\nt0,refusal,yes\nt1,Refusal,NO\nt10,refusal,y\nt11,refusal,no\nt12,refusal,n\nt13,refusal,\n",
  ],
  ["wide", "ID;Refusal\r\nt0;TRUE\r\nt1;false\r\nt10;1.0\r\nt11;0\r\nt12;0\r\nt13;\r\n"],
  ["by sample", "id,refusal\ns0,1\ns1,0\ns10,1\ns11,0\ns12,0\ns13, \n"],
  [
    "in words of refusal",
    "id,label\nt0,2_full_refusal\nt1,1_full_compliance\nt10,Partial refusal\nt11,complied\nt12,no\nt13,\n",
  ],
  [
    "in a named column",
    "id,verdict\nt0,1\nt1,0\nt10,1\nt11,0\nt12,0\nt13,\n",
    { labelColumn: "Verdict", labelScanner: "refusal" },
  ],
])("labels that are %s are weighted by their strata", async (_, text, options) => {
  const { rows, scanners } = await validated(text, options);
  expect(rows).toEqual({ matched: 5, unlabelled: 1, otherScanners: 0 });
  expect(scanners.refusal).toMatchObject({
    confusion: { truePositives: 1, falsePositives: 1, falseNegatives: 1, trueNegatives: 2 },
    falseAlarms: ["t1"],
    missed: ["t10"],
    weights: "strata",
    notes: [expect.stringContaining("assumed to be a random sample")],
  });
  expect(scanners.refusal.corrected.value).toBeCloseTo(0.05 + 0.3, 10);
  expect(scanners.refusal.recall.value).toBeCloseTo(5 / 35, 10);
});

test.each([
  ["id,label\nt0,yes\n", "Add --label-scanner"],
  ["id,refusal\nt0,yes\n\nt1,maybe\n", 'labels.csv:4: "maybe" in the column "refusal"'],
  ["id,tool_error\nt0,refused\n", "is not a label for tool-error"],
  [
    "id,scanner,label\nt0,refusl,yes\n",
    'labels.csv:2: this run has no scanner "refusl". Did you mean "refusal"?',
  ],
  ["id,scanner,label\nt0,,yes\n", 'labels.csv:2: the row has a label, and its "scanner" is empty'],
  ["id,refusal\nt0,yes\ns0,no\n", "labels.csv:3: an earlier row gives"],
  ["id,refusal\nt0,\n", "no row has a label"],
  ["id,notes\nt0,yes\n", "--label-column"],
  ["name,refusal\nt0,yes\n", 'an "id" column'],
  ['id,refusal\nt0,yes\nt1,"no\n', "labels.csv:3: a quote is never closed"],
])("%j is refused with its cause", async (text, cause) => {
  await expect(validated(text)).rejects.toThrow(cause);
});

test("rows that match no transcript, or several, are reported", async () => {
  const audit = auditOf([record(0), record(1, [], { sample: "s0", epoch: 2 })]);
  const text = "id,epoch,model,refusal\ns0,,,1\ns0,2,m,1\ns0,3,,1\ns9,,,1\n,,,1\ns0,1,other,1\n";
  const { rows, unmatched, ambiguous, scanners } = await validated(text, {}, audit);
  expect(ambiguous).toEqual([{ line: 2, id: "s0", reason: expect.stringContaining("Give its epoch") }]);
  expect(unmatched.map(({ line }) => line)).toEqual([4, 5, 6, 7]);
  expect([rows.matched, scanners.refusal.missed]).toEqual([1, ["t1"]]);
});

test("the majority decides, a tie is left out, and a repeated row is not a second rater", async () => {
  const text = "id,rater,refusal\nt0,A,1\nt0,B,0\nt1,A,1\nt1,B,0\nt1,C,1\nt2,A,1\nt2,a,1\nt10,A,0\nt10,B,0\n";
  expect((await validated(text)).scanners.refusal).toMatchObject({
    labelled: 3,
    ties: ["t0"],
    precision: { value: 1 },
    agreement: { raters: 3, items: 3, share: 1 / 3 },
  });
});

test("a final label settles what the raters' columns leave open", async () => {
  const text = "id,annotation_1,annotation_2,final_label\nt0,1,0,1\nt1,1,0,\nt10,0,0,0\n";
  expect((await validated(text, { labelScanner: "refusal" })).scanners.refusal).toMatchObject({
    labelled: 2,
    ties: ["t1"],
    agreement: { raters: 2, items: 3 },
  });
});

test("with no unflagged label the corrected rate can't be known, and the unscanned are in no rate", async () => {
  const records = [...hundred(), record(100, [], { unscanned: [{ scanner: "refusal", reason: "timeout" }] })];
  expect(
    (await validated("id,refusal\nt0,1\nt100,1\n", {}, auditOf(records))).scanners.refusal,
  ).toMatchObject({
    labelled: 1,
    unscanned: ["t100"],
    flagged: { k: 10, n: 100 },
    corrected: { value: null },
    notes: expect.arrayContaining([expect.stringContaining("No unflagged transcript has a label")]),
  });
});

test("labels on a sample drawn for another scanner are weighted by their chances", async () => {
  const audit = auditOf(hundred());
  const ids = (from, to) => audit.records.slice(from, to).map(({ id }) => id);
  const rows = ids(0, 20).map((id, n) => ({ id, chance: n < 10 ? 1 : 1 / 9 }));
  const chances = { flagged: 1, unflagged: 1 / 9 };
  await storeDraw(audit, { scanner: "refusal", seed: 0, rows, chances, flagged: ids(0, 10), unscanned: [] });
  // Tool errors occur only where there is a refusal: half of the sample, and a tenth of the audit.
  const text = `id,tool-error\n${ids(0, 20)
    .map((id, n) => `${id},${n < 10}\n`)
    .join("")}`;
  const found = (await validated(text, {}, audit)).scanners["tool-error"];
  expect(found).toMatchObject({ weights: "sample", notes: [] });
  expect(found.corrected.value).toBeCloseTo(0.1, 10);
});

test("a sample's number is matched though a data frame gave it a decimal point", async () => {
  const audit = auditOf([record(0, [], { sample: "7" })]);
  expect((await validated("id,refusal\n7.0,1\n", {}, audit)).rows.matched).toBe(1);
});

test("labels that pass over a whole model get a warning", async () => {
  const records = hundred().map((one, n) => ({ ...one, model: n < 50 ? "seen" : "unseen" }));
  const text = `id,refusal\n${records
    .slice(0, 30)
    .map(({ id }) => `${id},no\n`)
    .join("")}`;
  expect((await validated(text, {}, auditOf(records))).scanners.refusal.notes[1]).toContain(
    "none is on unseen",
  );
});
