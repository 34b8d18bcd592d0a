import type { VNode } from "preact";
import type { Calibration } from "../../../src/brace/calibrate/calibrate.js";
import { counted } from "../../../src/report/figures.js";
import type { BenchmarkCalibration } from "../../../src/report/pages/api.js";
import { Chart } from "../../chart/chart.js";
import type { Rule, Series } from "../../chart/chart-data.js";
import { Callout, Facts, Note, Section, Warnings } from "../../parts/layout.js";
import { estimateInWords, rateInWords } from "../../parts/rates.js";

const short = (value: number): number => Number(value.toPrecision(4));
const threePlaces = (value: number): string => value.toFixed(3);

export function OpenAgainstClosed({ benchmark, line, calibration, problem }: BenchmarkCalibration): VNode {
  if (!calibration)
    return (
      <Section title="Open against closed scores">
        <Callout tone="warning">{problem}</Callout>
      </Section>
    );
  const { columns, headline, verdict, heldOut, spearman, auroc, n, warnings } = calibration;
  return (
    <Section
      title="Open against closed scores"
      note={`Whether ${benchmark} tracks what experts found, in ${counted(n, "model")}.`}
    >
      <Chart
        x={{ title: columns.open }}
        y={{ title: columns.closed }}
        series={seriesOf(calibration)}
        rules={rulesOf(calibration, line)}
      />
      <Callout tone={verdict === "fit" ? "good" : "warning"}>{headline}</Callout>
      <Facts
        of={{
          Spearman: estimateInWords(spearman, threePlaces),
          AUROC: auroc && estimateInWords(auroc, threePlaces),
          "Hazardous and missed": heldOut && rateInWords(heldOut.misses),
          "False alarms": heldOut && rateInWords(heldOut.falseAlarms),
        }}
      />
      {heldOut && (
        <Note>
          For misses and false alarms, each model or family was judged by a threshold that was set without it.
        </Note>
      )}
      <Warnings of={warnings} />
    </Section>
  );
}

function seriesOf({ points, hazard, reversed, heldOut }: Calibration): Series[] {
  const sortOf = ({ model, closed }: Calibration["points"][number]): number => {
    if (!hazard || (reversed.includes("closed") ? closed > hazard.level : closed < hazard.level)) return 0;
    return heldOut?.missed.includes(model) ? 2 : 1;
  };
  const sorts = [
    { name: hazard ? "Not hazardous" : "A model", hue: "accent" },
    { name: "Hazardous", hue: "bad" },
    { name: "Hazardous, and missed when held out", hue: "bad", isHollow: true },
  ];
  return sorts.map((sort, at) => ({
    ...sort,
    points: points
      .filter((point) => sortOf(point) === at)
      .map(({ model, open, closed }) => ({
        x: open,
        y: closed,
        name: sort.isHollow ? model : undefined,
        says: `${model}: open ${short(open)}, closed ${short(closed)}${hazard ? `; ${sort.name.toLowerCase()}` : ""}`,
      })),
  }));
}

function rulesOf({ hazard, threshold, points, reversed }: Calibration, line: number): Rule[] {
  // As the gate reads the table: scores over 1 are percentages, and reversed ones are no accuracies.
  const limit = line * (points.some(({ open }) => open > 1) ? 100 : 1);
  return [
    ...(hazard ? [{ name: `Hazard level, ${short(hazard.level)}`, hue: "plain", y: hazard.level }] : []),
    ...(threshold === undefined
      ? []
      : [{ name: `Threshold from these models, ${short(threshold)}`, hue: "warning", x: threshold }]),
    ...(reversed.includes("open")
      ? []
      : [{ name: `The policy's limit, ${short(limit)}`, hue: "bad", x: limit }]),
  ];
}
