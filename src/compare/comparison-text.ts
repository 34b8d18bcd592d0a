import { groupBy } from "../core/input/group-by.js";
import { points } from "../core/stats/percent.js";
import { differenceCells, disagreementNote } from "../render/difference-text.js";
import { THESE_CASES } from "../render/figures.js";
import {
  counted,
  inert,
  oneLine,
  paint,
  paragraphs,
  section,
  shellPath,
  table,
  warningList,
  wrap,
} from "../render/terminal.js";
import type { Changed, Comparison } from "./comparison.js";
import {
  comparisonFinding,
  OTHER_CASES,
  shareText,
  TEST_COLUMNS,
  THESE_CASES_NOTE,
  testCells,
} from "./comparison-finding.js";

const MOST_TESTS = 12;
const COLOURS = { good: "green", bad: "red", warning: "yellow", plain: "bold" } as const;

export function comparisonText(comparison: Comparison): string {
  const { runs, shared, settings, measures, newlyBroken, mended, gate, warnings } = comparison;
  const finding = comparisonFinding(comparison);
  const heading = runs.map(
    ({ run, label }, index) =>
      `${index === 0 ? "A" : "B"}  ${oneLine(label, 200)}  ${paint("dim", shellPath(run))}`,
  );
  const show = (value: unknown): string => oneLine(value === null ? "not set" : JSON.stringify(value), 40);
  const colour = ({ passed: "green", failed: "red", inconclusive: "yellow" } as const)[comparison.status];
  const changed = (title: string, all: readonly Changed[]): (string | undefined)[] =>
    [...groupBy(all, ({ measure }) => measure)].map(([name, items]) =>
      section(`${title} by ${inert(name)} (${counted(items.length, shared.unit)})`, changedLines(items)),
    );
  return paragraphs(
    [paint("bold", `Comparison on ${counted(shared.both, `shared ${shared.unit}`)}`), ...heading].join("\n"),
    paint(COLOURS[finding.tone], wrap(inert(finding.text))),
    warningList(warnings),
    caseTests(comparison.onTheseCases),
    differences(measures),
    section(
      "Settings that differ",
      Object.entries(settings).map(([key, values]) => `${inert(key)}: ${values.map(show).join(" -> ")}`),
    ),
    ...changed("Newly broken", newlyBroken),
    ...changed("Mended", mended),
    newlyBroken.length + mended.length > 0 &&
      paint("dim", `Noise alone also flips single ${shared.unit}s. Go by the test.`),
    gate !== null &&
      paint(colour, wrap(inert(`Gate --fail-if-worse ${gate.status.toUpperCase()}: ${gate.reason}`), 2)),
  );
}

function caseTests({ tests }: Comparison["onTheseCases"]): string | undefined {
  if (tests.length === 0) return undefined;
  const rows = tests
    .slice(0, MOST_TESTS)
    .map((test) => testCells({ ...test, name: oneLine(test.name, 300) }));
  const more = tests.length > MOST_TESTS ? `\n… and ${tests.length - MOST_TESTS} more, in --json` : "";
  return `${table("lrrrrl", [TEST_COLUMNS.with(0, THESE_CASES), ...rows])}${more}\n${paint("dim", wrap(THESE_CASES_NOTE))}`;
}

function differences(measures: Comparison["measures"]): string {
  const rows = Object.entries(measures).map(([name, { first, second, difference, p, detectable }]) => [
    oneLine(name, 300),
    shareText(first),
    shareText(second),
    ...differenceCells(difference, p),
    detectable === null ? "none" : points(detectable).slice(1),
  ]);
  const tested = Object.values(measures).filter(({ first }) => first.n > 0);
  const unit = [...new Set(tested.map(({ clusteredBy }) => clusteredBy))].join(" or ");
  const note = `Differences are in points, paired${unit && `, and clustered by ${unit}`}; p has Holm's correction. "Could show" is about the least true difference that these pairs would show four times in five.${disagreementNote(Object.values(measures))}`;
  return `${table("lrrrlrr", [[OTHER_CASES, "A", "B", "B - A", "95% interval", "p", "Could show"], ...rows])}\n${paint("dim", wrap(note))}`;
}

function changedLines(items: readonly Changed[]): string[] {
  return [...groupBy(items, ({ group }) => group)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([group, some]) =>
      oneLine(some.length === 1 ? some[0].item : `${group}: ${some.length}, such as ${some[0].item}`, 160),
    );
}
