import type { Changed, ComparedMeasure, Comparison } from "../../../compare/comparison.js";
import {
  comparisonFinding,
  OTHER_CASES,
  TEST_COLUMNS,
  THESE_CASES_NOTE,
  testCells,
} from "../../../compare/comparison-finding.js";
import { points } from "../../../core/stats/percent.js";
import { paragraph, titledList } from "../../../render/blocks.js";
import { differenceCells, disagreementNote } from "../../../render/difference-text.js";
import type { Block, Document } from "../../../render/document.js";
import { clipped, rateText } from "../../../render/exports/text.js";
import { THESE_CASES } from "../../../render/figures.js";
import { counted, number, shellPath } from "../../../render/terminal.js";
import { lead, titledTable } from "./blocks.js";

export function comparisonDocument(comparison: Comparison): Document {
  const { runs, shared, measures, settings, gate, newlyBroken, mended } = comparison;
  const [a, b] = runs.map(({ label, run }) => `${clipped(label, 200)}, in ${shellPath(run)}`);
  const { tests } = comparison.onTheseCases;
  const entries = Object.entries(measures);
  const tested = entries.filter(([, { first }]) => first.n > 0);
  const units = [...new Set(tested.map(([, { clusteredBy }]) => clusteredBy))].join(" or ");
  const show = (value: unknown): string => (value === null ? "not set" : JSON.stringify(value));
  const changed = (title: string, items: readonly Changed[]): Block[] =>
    titledList(
      `${title}: ${number(items.length)}`,
      items.map(({ measure, item }) => `${item} (${measure})`),
    );
  return {
    title: `Comparison on ${counted(shared.both, `shared ${shared.unit}`)}`,
    blocks: [
      finding(comparison),
      paragraph(`A is ${a}. B is ${b}.`),
      ...(gate ? [paragraph(`Gate fail-if-worse, ${gate.status}: ${gate.reason}`)] : []),
      ...titledList("Take care", comparison.warnings),
      ...titledTable(THESE_CASES, TEST_COLUMNS, tests.map(testCells)),
      ...(tests.length > 0 ? [paragraph(THESE_CASES_NOTE)] : []),
      ...titledTable(
        OTHER_CASES,
        ["Measure", "A", "B", "B - A", "95% interval", "p", "Could show", "Undetermined in A and B"],
        entries.toSorted(([, x], [, y]) => weightOf(y) - weightOf(x)).map(row),
      ),
      paragraph(
        `Differences are in points, paired${units && `, and clustered by ${units}`}; p has Holm's correction. "Could show" is about the least true difference that these pairs would show four times in five.${disagreementNote(Object.values(measures))}`,
      ),
      ...titledTable(
        "Settings that differ",
        ["Setting", "A", "B"],
        Object.entries(settings).map(([name, values]) => [name, ...values.map(show)]),
      ),
      ...changed("Newly broken", newlyBroken),
      ...changed("Mended", mended),
      ...(newlyBroken.length + mended.length > 0
        ? [paragraph(`Noise alone also flips single ${shared.unit}s. Go by the test.`)]
        : []),
    ],
  };
}

function finding(comparison: Comparison): Block {
  const { measures, onTheseCases, gate } = comparison;
  const unknown = Object.values(measures).some(
    ({ gated, undetermined }) => gated && undetermined.first + undetermined.second > 0,
  );
  return lead(
    onTheseCases.status,
    comparisonFinding(comparison).text,
    unknown && "Some pairs are undetermined, and are left out.",
    gate !== null && gate.status !== "inconclusive" && `The gate ${gate.status}.`,
  );
}

/** So that a cut for length takes what matters least. */
function weightOf({ gated, significant }: ComparedMeasure): number {
  return Number(gated) * 2 + Number(significant);
}

function row([name, measure]: [string, ComparedMeasure]): string[] {
  const { gated, first, second, difference, p, detectable, undetermined } = measure;
  return [
    gated ? `${name} (gated)` : name,
    rateText(first),
    rateText(second),
    ...differenceCells(difference, p),
    detectable === null ? "none" : points(detectable).replace("+", ""),
    `${number(undetermined.first)} and ${number(undetermined.second)}`,
  ];
}
