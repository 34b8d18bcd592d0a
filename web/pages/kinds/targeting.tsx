import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import { toCorrect } from "../../../src/questions/tally-blocks.js";
import { rateText } from "../../../src/render/figures.js";
import { aimingAt } from "../../../src/studies/labels.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, shareAxis } from "../../chart/chart-data.js";
import { useLeads } from "../../parts/words.js";
import type { PartProps, Parts } from "../parts.js";

export const targetingParts: Parts<"targeting"> = { achieved: Achieved };

function Achieved({ summary }: PartProps<"targeting">): VNode {
  const lead = useLeads();
  const best = summary.original.accuracy.value;
  const points = summary.targets.flatMap(({ target, achieved }) =>
    pointAt(target, achieved.accuracy, {
      says: `Aiming at ${percent(target)}: ${rateText(achieved.accuracy)}`,
      to: lead(toCorrect({ tally: achieved, among: aimingAt(target, summary) })),
    }),
  );
  return (
    <Chart
      x={shareAxis("Target")}
      y={shareAxis("Achieved")}
      height={340}
      rules={[
        { name: "On target", hue: "plain" },
        ...(best === null ? [] : [{ name: "Its score with no target", hue: "good", y: best }]),
      ]}
      series={[{ name: `Aiming by ${summary.by}`, hue: "accent", line: "straight", points }]}
    />
  );
}
