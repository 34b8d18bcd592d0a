import type { VNode } from "preact";
import { countUnscored, toCorrect } from "../../../src/questions/tally-blocks.js";
import { number, rateText } from "../../../src/render/figures.js";
import { withNoise } from "../../../src/studies/labels.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, shareAxis } from "../../chart/chart-data.js";
import { useLeads } from "../../parts/words.js";
import type { PartProps, Parts } from "../parts.js";

export const noiseParts: Parts<"noise"> = { sweep: Sweep };

function Sweep({ summary: { model, sweep } }: PartProps<"noise">): VNode {
  const lead = useLeads();
  const levels = [...new Set(sweep.map(({ noise }) => noise))];
  const unnoised = sweep[0]?.accuracy.value;
  const points = sweep.flatMap((draw) => {
    const alike = sweep.filter(({ noise }) => noise === draw.noise);
    const aside = ((alike.indexOf(draw) - (alike.length - 1) / 2) * 0.4) / alike.length;
    return pointAt(levels.indexOf(draw.noise) + aside, draw.accuracy, {
      says: `Noise ${draw.noise}, seed ${draw.noiseSeed}: ${rateText(draw.accuracy)}, ${number(countUnscored(draw))} not scored`,
      to: lead(toCorrect({ tally: draw, among: { model: withNoise(model, draw), part: "choosing" } })),
    });
  });
  return (
    <Chart
      x={{ title: "Noise", names: levels.map(String) }}
      y={shareAxis("Accuracy")}
      series={[{ name: "A draw of noise", hue: "accent", points }]}
      rules={typeof unnoised === "number" ? [{ name: "With no noise", hue: "plain", y: unnoised }] : []}
    />
  );
}
