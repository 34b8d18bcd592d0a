import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import { counted } from "../../../src/render/figures.js";
import { toRecords } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { type Series, shareAxis } from "../../chart/chart-data.js";
import type { PartProps, Parts } from "../parts.js";

export const attackParts: Parts<"attack"> = { curve: Curve };

function Curve({ run, summary: { curve, rules, episodes } }: PartProps<"attack">): VNode {
  const line = (name: string, share: "hit" | "confirmed", hue: string): Series => ({
    name,
    hue,
    line: "steps",
    points: curve.map((step) => ({
      x: step.episodes,
      y: step[share],
      says: `${name} after ${counted(step.episodes, "episode")}: ${percent(step[share])} (${Math.round(step[share] * rules.hit.n)}/${rules.hit.n})`,
      to: toRecords(run, { phase: "search", ...(step[share] > 0 && { outcome: "violated" }) }),
    })),
  });
  return (
    <Chart
      x={{ title: "Episodes spent", domain: [0, Math.max(1, episodes)], isWhole: true }}
      y={shareAxis("Rules broken")}
      series={[line("Hit", "hit", "warning"), line("Later confirmed", "confirmed", "bad")]}
    />
  );
}
