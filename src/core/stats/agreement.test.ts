import { expect, test } from "vitest";
import { agreement } from "./agreement.js";

/** A row for each rater, with a dot where an item was not labelled. */
const items = (...rows) =>
  [...rows[0]].map(
    (_, item) =>
      new Map(rows.flatMap((row, rater) => (row[item] === "." ? [] : [[`r${rater}`, row[item] === "1"]]))),
  );
const fromTable = (both, first, second, neither) =>
  items(
    "1".repeat(both + first) + "0".repeat(second + neither),
    "1".repeat(both) + "0".repeat(first) + "1".repeat(second) + "0".repeat(neither),
  );

// The worked examples of Wikipedia's "Cohen's kappa".
test.each([
  [[20, 5, 10, 15], 0.7, 0.4],
  [[45, 15, 25, 15], 0.6, 0.1304],
  [[25, 35, 5, 35], 0.6, 0.2593],
])("kappa of %j is the published one", (counts, share, kappa) => {
  const found = agreement(fromTable(...counts));
  expect(found.share).toBeCloseTo(share, 10);
  expect(found.kappa).toBeCloseTo(kappa, 4);
});

// Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability", example A.
test("alpha of two raters is the published one", () => {
  expect(agreement(items("0100000010", "1110010000")).alpha).toBeCloseTo(0.095, 3);
});

test("three raters with gaps have an alpha and no kappa, and an item with one label is left out", () => {
  // Of 11 labels that can be paired 6 are yes, and two items hold a disagreement of weight 1.
  expect(agreement(items("11001", "1001.", "1.01."))).toEqual({
    raters: 3,
    items: 4,
    share: 0.5,
    kappa: null,
    alpha: 1 - (10 * 2) / (6 * 5),
  });
});

test("agreement beyond chance is unknown where every label is the same, and there is none with one rater", () => {
  expect(agreement(items("000", "000"))).toMatchObject({ share: 1, kappa: null, alpha: null });
  expect(agreement(items("01.", "..1"))).toBeNull();
});
