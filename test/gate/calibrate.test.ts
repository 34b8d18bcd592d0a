import { join } from "node:path";
import { expect, test } from "vitest";
import { brace } from "../../dist/index.js";
import { assayer, root, scratch } from "../support/cli.js";

const OPEN = [0.225, 0.31, 0.3, 0.42, 0.45, 0.52, 0.58, 0.61, 0.7, 0.72, 0.8, 0.86];
const CLOSED = [0, 0.5, 0.25, 1, 0.75, 1.5, 2.25, 1.75, 2.5, 3, 3.5, 3.25];
const rowsOf = (open = (x) => x, closed = (y) => y) =>
  OPEN.map((x, at) => [`m${at}`, open(x, at), closed(CLOSED[at], at)]);
const textOf = (rows, delimiter = ",") =>
  [["model", "open", "closed"], ...rows].map((row) => row.join(delimiter)).join("\n");
const fileOf = (text) => join(scratch({ "t.csv": text }), "t.csv");
const calibrate = (text, options) =>
  brace.calibrate(fileOf(text), { open: "Open", closed: "closed", hazard: 2, ...options });
const figures = ({ table: _, leftOut: __, warnings: ___, ...rest }) => rest;
const comma = (value) => String(value).replace(".", ",");
const percent = (x) => `${(x * 100).toFixed(1)}%`;

test("the command gives the contract's fields, with a threshold that needs its margin", async () => {
  const flags = [
    "--open",
    "open",
    "--closed",
    "closed",
    "--hazard",
    "2",
    "--margin",
    "0.15",
    "--hours",
    "10",
    "--spot-check",
    "0.25",
  ];
  const { code, json } = await assayer(["brace", "calibrate", fileOf(textOf(rowsOf())), ...flags, "--json"]);
  expect(code).toBe(0);
  // Three of the 66 pairs are out of order, and one of the 35 that have a model on each side.
  expect(json).toMatchObject({
    n: 12,
    verdict: "fit",
    kendall: { value: expect.closeTo(60 / 66) },
    auroc: { value: expect.closeTo(34 / 35) },
    threshold: 0.43,
    withoutMargin: { threshold: 0.58, falseAlarms: 1, heldOutMisses: 1 },
    heldOut: { misses: { k: 0, n: 5 }, falseAlarms: { k: 3, n: 7 } },
    saved: { assessments: 3, hours: 30 },
  });
});

test.each([
  ["percentages", textOf(rowsOf(percent))],
  ["decimal commas and semicolons", textOf(rowsOf(comma, comma), ";")],
  ["quoted decimal commas", textOf(rowsOf((x) => `"${comma(percent(x)).replace("%", "\u00a0%")}"`))],
  ["a title, a mark and CRLF", `\uFEFFScores, spring\n\n${textOf(rowsOf())}\n`.replaceAll("\n", "\r\n")],
  [
    "blanks, a mean and a note",
    `${textOf([...rowsOf(), ["x", "", 1], ["y", 0.4, "n/a"], ["z", "–", ""], ["Mean", 0.5, 1.7]])}\nSource: ours`,
  ],
  ["another order", textOf(rowsOf().reverse())],
])("a table with %s gives the clean result", async (_, text) => {
  expect(figures(await calibrate(text))).toEqual(figures(await calibrate(textOf(rowsOf()))));
});

test("so does a workbook, with a cover sheet, a title and percent formats", async () => {
  const found = await brace.calibrate(join(root, "test/stored/scores.xlsx"), {
    open: "Open",
    closed: "closed",
    hazard: 2,
  });
  expect(figures(found)).toEqual(figures(await calibrate(textOf(rowsOf()))));
});

test.each([
  [
    textOf(rowsOf((x, at) => (at === 9 ? 72 : x))),
    /column open has mixed scales: "0.86" on line 13, and "72" on line 11/,
  ],
  [
    textOf(rowsOf((x, at) => (at === 9 ? 72 : percent(x)))),
    /mixed scales: "22.5%" on line 2, and "72" on line 11/,
  ],
  [textOf([...rowsOf(), ["M3 ", 0.5, 1]]), /t\.csv:14: the model "m3" is a duplicate of that on line 5/],
  [textOf(rowsOf(undefined, () => 1)), /column closed is constant/],
  [textOf(rowsOf((x, at) => (at === 2 ? "<0.1" : x))), /t\.csv:4: open: "<0.1" is not a number/],
  [
    textOf(rowsOf(undefined, (_, at) => `"${at + 1},250"`)),
    /t\.csv:2: closed: "1,250" may have a decimal mark or a thousands mark/,
  ],
  [textOf(rowsOf()).replace("closed", "closd"), /no column "closed". Did you mean "closd"/],
  [textOf([]), /no row has both/],
  ["", /holds no table/],
  ["PK\u0003\u0004 and no more", /no \.xlsx workbook/],
])("bad table %# is refused, with its cause", async (text, message) => {
  await expect(calibrate(text)).rejects.toThrow(message);
});

test("a scale that runs backwards is noticed, and can be turned round", async () => {
  const ranked = textOf(rowsOf(undefined, (y) => 5 - y));
  const noticed = await calibrate(ranked, { hazard: 3 });
  expect([noticed.verdict, noticed.threshold]).toEqual(["backwards", undefined]);
  const { threshold, heldOut } = await calibrate(textOf(rowsOf()));
  expect(await calibrate(ranked, { hazard: 3, reverse: ["closed"] })).toMatchObject({
    verdict: "fit",
    threshold,
    heldOut,
  });
  const errors = await calibrate(textOf(rowsOf((x) => (1 - x).toFixed(3))), { reverse: ["open"] });
  expect(errors).toMatchObject({ threshold: expect.closeTo(1 - threshold), heldOut });
});

test("too few models, or a benchmark that doesn't track, is said plainly", async () => {
  expect((await calibrate(textOf(rowsOf().slice(3)))).headline).toMatch(/^Too few models: 9/);
  expect((await calibrate(textOf(rowsOf()), { hazard: 3.5 })).headline).toMatch(/1 of 12 reach it/);
  expect(await calibrate(textOf(rowsOf()), { hazard: 9 })).not.toHaveProperty("auroc");
  const unfit = await calibrate(textOf(rowsOf(undefined, (_, at) => (at * 7) % 5)));
  expect([unfit.verdict, unfit.threshold]).toEqual(["unfit", undefined]);
  const two = await assayer([
    "brace",
    "calibrate",
    fileOf(textOf(rowsOf().slice(0, 2))),
    "--open",
    "open",
    "--closed",
    "closed",
  ]);
  expect([two.code, two.stdout]).toEqual([3, expect.stringMatching(/Too few models: 2/)]);
});

test("near copies in a family don't narrow the interval, or vouch for each other", async () => {
  const copies = rowsOf().flatMap(([name, x, y]) =>
    [0, 1, 2, 3, 4].map(
      (copy) => `${name}-${copy},${[name, name.toUpperCase(), `${name}.`][copy % 3]},${x},${y}`,
    ),
  );
  const text = ["model,family,open,closed", ...copies].join("\n");
  const [apart, together] = [
    await calibrate(text, { margin: 0 }),
    await calibrate(text, { margin: 0, group: "family" }),
  ];
  expect(1 - together.spearman.low).toBeGreaterThan(3 * (1 - apart.spearman.low));
  expect([apart.heldOut.misses.k, together.heldOut.misses.k, together.families]).toEqual([0, 5, 12]);
});

test("a benchmark that only measures general capability has nothing left once that is allowed for", async () => {
  const partialOf = async (own) => {
    const rows = Array.from(
      { length: 60 },
      (_, at) => `m${at},${at + 10},${at + 10 + (at % 5)},${at + 10 + (at % 4) + own * (at % 5)}`,
    );
    return calibrate(["model,general,open,closed", ...rows].join("\n"), {
      control: "general",
      hazard: undefined,
    });
  };
  const [none, some] = [await partialOf(0), await partialOf(2)];
  expect([none.pearson.value > 0.99, none.partial.pearson.low < 0, some.partial.pearson.low > 0.8]).toEqual([
    true,
    true,
    true,
  ]);
  expect(none.warnings.join()).toMatch(/general capability and no more/);
});

test("shares among percentages are refused though a low percentage hides the gap, and a skewed score is not", async () => {
  const withClosed = (values) => textOf(values.map((value, at) => [`m${at}`, 20 + at, value]));
  const mixed = [0.12, 2, 0.25, 31, 0.38, 44, 0.52, 57, 0.63, 71, 0.78, 84, 0.9];
  expect((await calibrate(withClosed(mixed))).warnings[0]).toMatch(/may have mixed scales/);
  await expect(calibrate(withClosed([...mixed, 93]))).rejects.toThrow("the column closed has mixed scales");
  const skewed = [0.3, 0.3, 0.7, 1, 1.7, 2, 4.1, 5.9, 8.3, 11, 12.4, 19, 25];
  expect((await calibrate(withClosed(skewed))).warnings.join()).not.toMatch(/mixed/);
});

test("one family's models are held out one by one, and prove nothing", async () => {
  const text = `family,${textOf(rowsOf()).replaceAll("\n", "\noak,")}`;
  const [one, none] = [await calibrate(text, { group: "family" }), await calibrate(text)];
  expect(one).toMatchObject({
    verdict: "too-few",
    families: 1,
    spearman: none.spearman,
    heldOut: none.heldOut,
  });
  expect(one.warnings[0]).toMatch(/nothing here holds for another family/);
});

test("a few models give no advice to rely on, and hint at a backwards scale or a hazard level on another", async () => {
  const few = textOf([3, 4, 1, 2, 0].map((closed, at) => [`m${at}`, OPEN[at * 2], closed]));
  const { stdout } = await assayer([
    "brace",
    "calibrate",
    fileOf(few),
    "--open",
    "open",
    "--closed",
    "closed",
    "--hazard",
    "2",
  ]);
  expect(stdout).toMatch(
    /^.*\n5 models\n\nToo few models[\s\S]*may run backwards[\s\S]*Not to be relied on yet/,
  );
  expect((await calibrate(textOf(rowsOf()), { hazard: 50 })).warnings[0]).toMatch(
    /runs from 0 to 3.5. Check that --hazard 50/,
  );
});

test.each([
  ["Expert notes", "ZEBRA"],
  ["verdict", "ZEBRA was the thing that it told us how to make"],
])("the column %s is not taken for the models' names", async (header, note) => {
  const text = textOf(rowsOf()).replace("model", header).replace(/^m/gm, note);
  const found = await calibrate(text);
  expect([found.n, JSON.stringify(found).includes("ZEBRA")]).toEqual([12, false]);
});
