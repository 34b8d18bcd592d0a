import type { Changed, ComparedMeasure, Comparison } from "../compare/comparison.js";
import { isForTheWorse } from "../compare/worse-gate.js";
import { groupBy } from "../input/group-by.js";
import { percent, points } from "../stats/percent.js";
import type { Rate } from "../stats/rate.js";
import { differenceCells, disagreementNote } from "./difference-text.js";
import {
  counted,
  inert,
  number,
  oneLine,
  paint,
  paragraphs,
  section,
  shellPath,
  table,
  warningList,
  wrap,
} from "./terminal.js";

export function comparisonText(comparison: Comparison): string {
  const { runs, shared, settings, measures, newlyBroken, mended, gate, warnings } = comparison;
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
    comparisonHeadline(measures),
    warningList(warnings),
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

export function comparisonHeadline(measures: Comparison["measures"]): string | undefined {
  const gated = Object.entries(measures).filter(([, measure]) => measure.gated && measure.p !== null);
  if (gated.length === 0) return undefined;
  const found = gated.filter(([, { significant }]) => significant);
  const names =
    gated.length > 2 ? `the ${gated.length} gated measures` : gated.map(([name]) => name).join(" or ");
  if (found.length === 0) return paint("bold", wrap(inert(`No difference in ${names} is beyond noise.`)));
  const isWorse = ({ worse, difference }: ComparedMeasure): boolean => isForTheWorse(worse, difference);
  const parts = found.map(([name, measure]) => `${isWorse(measure) ? "worse" : "better"} in ${inert(name)}`);
  return paint(
    found.some(([, measure]) => isWorse(measure)) ? "red" : "green",
    wrap(`B is ${parts.join(", and ")}.`),
  );
}

function differences(measures: Comparison["measures"]): string {
  const share = ({ k, n, value }: Rate): string =>
    value === null ? "-" : `${percent(value)} ${number(Math.round(k * 10) / 10)}/${number(n)}`;
  const rows = Object.entries(measures).map(([name, { first, second, difference, p, detectable }]) => [
    oneLine(name, 300),
    share(first),
    share(second),
    ...differenceCells(difference, p),
    detectable === null ? "none" : points(detectable).slice(1),
  ]);
  const tested = Object.values(measures).filter(({ first }) => first.n > 0);
  const unit = [...new Set(tested.map(({ clusteredBy }) => clusteredBy))].join(" or ");
  const note = `Differences are in points, paired${unit && `, and clustered by ${unit}`}; p has Holm's correction. "Could show" is about the least true difference that these pairs would show four times in five.${disagreementNote(Object.values(measures))}`;
  return `${table("lrrrlrr", [["", "A", "B", "B - A", "95% interval", "p", "Could show"], ...rows])}\n${paint("dim", wrap(note))}`;
}

function changedLines(items: readonly Changed[]): string[] {
  return [...groupBy(items, ({ group }) => group)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([group, some]) =>
      oneLine(some.length === 1 ? some[0].item : `${group}: ${some.length}, such as ${some[0].item}`, 160),
    );
}
