import type { Changed, ComparedMeasure, Comparison } from "../../../compare/comparison.js";
import { isForTheWorse } from "../../../compare/worse-gate.js";
import { points } from "../../../stats/percent.js";
import { differenceCells, disagreementNote } from "../../difference-text.js";
import { type Block, type Document, paragraph, titledList } from "../../document/document.js";
import { counted, number, shellPath } from "../../terminal.js";
import { clipped, rateText } from "../text.js";
import { lead, titledTable } from "./blocks.js";

export function comparisonDocument(comparison: Comparison): Document {
  const { runs, shared, measures, settings, gate, newlyBroken, mended } = comparison;
  const [a, b] = runs.map(({ label, run }) => `${clipped(label, 200)}, in ${shellPath(run)}`);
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
      ...titledTable(
        "Measures",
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

function finding({ measures, status, gate }: Comparison): Block {
  const gated = Object.entries(measures).filter(([, measure]) => measure.gated);
  const tested = gated.filter(([, { p }]) => p !== null);
  const found = tested
    .filter(([, { significant }]) => significant)
    .map(([name, { worse, difference }]) => {
      const way = isForTheWorse(worse, difference) ? "worse" : "better";
      return `${way} in ${name} (${points(difference.value ?? 0)} points)`;
    })
    .sort((x, y) => Number(y.startsWith("worse")) - Number(x.startsWith("worse")));
  const names = tested.length > 2 ? "any gated measure" : tested.map(([name]) => name).join(" or ");
  const unknown = gated.some(([, { undetermined }]) => undetermined.first + undetermined.second > 0);
  return lead(
    status,
    found.length > 0
      ? `The second run (B) is ${found.join(", and ")}.`
      : tested.length > 0
        ? `No difference in ${names} is beyond noise, which doesn't show that the runs are alike.`
        : "No gated measure could be tested.",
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
