import type { VNode } from "preact";
import { short } from "../../../src/evals/calibrate/blocks.js";
import type { Calibration } from "../../../src/evals/calibrate/fit.js";
import { isHazardous } from "../../../src/evals/calibrate/scales.js";
import { Chart } from "../../chart/chart.js";
import type { Rule, Series } from "../../chart/chart-data.js";
import { Section } from "../../parts/layout.js";
import type { Parts } from "../parts.js";

export const calibrateParts: Parts<"calibrate"> = {
  scores: ({ summary }) => (
    <Section title="Open against closed scores">
      <Scores of={summary} />
    </Section>
  ),
};

/** `atLimit` is a policy's limit, and the hazardous models under it. */
export function Scores({
  of,
  atLimit,
}: {
  of: Calibration;
  atLimit?: { limit: number; missed: string[] };
}): VNode {
  return (
    <Chart
      x={{ title: of.columns.open }}
      y={{ title: of.columns.closed }}
      series={buildSeries(of, atLimit?.missed ?? [])}
      rules={buildRules(of, atLimit?.limit)}
    />
  );
}

function buildSeries(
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

function buildRules({ hazard, threshold }: Calibration, limit: number | undefined): Rule[] {
  return [
    ...(hazard ? [{ name: `Hazard level, ${short(hazard.level)}`, hue: "plain", y: hazard.level }] : []),
    ...(threshold === undefined
      ? []
      : [{ name: `Suggested threshold, ${short(threshold)}`, hue: "warning", x: threshold }]),
    ...(limit === undefined ? [] : [{ name: `The policy's limit, ${short(limit)}`, hue: "bad", x: limit }]),
  ];
}
