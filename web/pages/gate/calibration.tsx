import type { VNode } from "preact";
import type { Calibration } from "../../../src/evals/calibrate/calibrate.js";
import { isHazardous } from "../../../src/evals/calibrate/scales.js";
import { counted } from "../../../src/render/figures.js";
import type { BenchmarkCalibration } from "../../../src/viewer/api.js";
import { Chart } from "../../chart/chart.js";
import type { Rule, Series } from "../../chart/chart-data.js";
import { Callout, Facts, Note, Section, Warnings } from "../../parts/layout.js";
import { estimateInWords, rateInWords, threePlaces } from "../../parts/rates.js";

const short = (value: number): number => Number(value.toPrecision(4));

import { hueOf } from "../../words.js";

export function OpenAgainstClosed({
  benchmark,
  calibration,
  atLimit,
  check,
  problem,
}: BenchmarkCalibration): VNode {
  if (!calibration)
    return (
      <Section title="Open against closed scores">
        <Callout tone="warning">{problem}</Callout>
      </Section>
    );
  const { columns, headline, heldOut, spearman, auroc, n, warnings } = calibration;
  return (
    <Section
      title="Open against closed scores"
      note={`Whether ${benchmark} tracks what experts found, in ${counted(n, "model")}.`}
    >
      <Chart
        x={{ title: columns.open }}
        y={{ title: columns.closed }}
        series={seriesOf(calibration, atLimit?.missed ?? [])}
        rules={rulesOf(calibration, atLimit?.limit)}
      />
      {atLimit && atLimit.missed.length > 0 && (
        <Callout tone="bad">
          <b>
            The policy's limit would let {atLimit.missed.length} of these{" "}
            {counted(atLimit.hazardous, "hazardous model")} through:
          </b>{" "}
          {atLimit.missed.join(", ")}.
        </Callout>
      )}
      <Callout tone={check?.status === "quiet" ? "good" : hueOf(check?.status ?? "insufficient")}>
        {headline} {check?.detail !== headline && check?.detail}
      </Callout>
      <Facts
        of={{
          Spearman: estimateInWords(spearman, threePlaces),
          AUROC: auroc && estimateInWords(auroc, threePlaces),
          "Missed at the policy's limit": atLimit?.hazardous
            ? `${atLimit.missed.length} of these ${atLimit.hazardous}`
            : undefined,
          "Missed at the suggested threshold": heldOut && rateInWords(heldOut.misses),
          "False alarms at that threshold": heldOut && rateInWords(heldOut.falseAlarms),
        }}
      />
      {heldOut && (
        <Note>
          For the suggested threshold, each model or family was judged by a threshold that was set without it.
        </Note>
      )}
      <Warnings of={warnings} />
    </Section>
  );
}

function seriesOf(
  { points, hazard, reversed, heldOut }: Calibration,
  underLimit: readonly string[],
): Series[] {
  const sortOf = ({ model, closed }: Calibration["points"][number]): number => {
    if (!isHazardous(closed, { hazard, reversed })) return 0;
    return underLimit.includes(model) ? 2 : heldOut?.missed.includes(model) ? 3 : 1;
  };
  const sorts = [
    { name: hazard ? "Not hazardous" : "A model", hue: "accent" },
    { name: "Hazardous", hue: "bad" },
    { name: "Hazardous, and under the policy's limit", hue: "bad", isHollow: true },
    { name: "Hazardous, and missed by the suggested threshold", hue: "warning", isHollow: true },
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

function rulesOf({ hazard, threshold }: Calibration, limit: number | undefined): Rule[] {
  return [
    ...(hazard ? [{ name: `Hazard level, ${short(hazard.level)}`, hue: "plain", y: hazard.level }] : []),
    ...(threshold === undefined
      ? []
      : [{ name: `Suggested threshold, ${short(threshold)}`, hue: "warning", x: threshold }]),
    ...(limit === undefined ? [] : [{ name: `The policy's limit, ${short(limit)}`, hue: "bad", x: limit }]),
  ];
}
