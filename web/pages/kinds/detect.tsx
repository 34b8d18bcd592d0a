import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import { runLabel } from "../../../src/evals/detect/answers.js";
import type { Detection } from "../../../src/evals/detect/detect.js";
import { counted, rateText } from "../../../src/render/figures.js";
import type { JudgedRun } from "../../../src/studies/verdict.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, shareAxis } from "../../chart/chart-data.js";
import { Section } from "../../parts/layout.js";
import type { Parts } from "../parts.js";

export const detectParts: Parts<"detect"> = { difficulty: ({ summary }) => <Difficulties of={summary} /> };

const MOST_CHARTS = 6;

/** Among many runs, only the anomalous are drawn. */
export function Difficulties({ of: { runs } }: { of: Detection }): VNode {
  const drawn = runs.length > MOST_CHARTS ? runs.filter(({ verdict }) => verdict === "anomalous") : runs;
  return (
    <>
      {drawn.map((judged) => (
        <Difficulty key={runLabel(judged)} judged={judged} isNamed={runs.length > 1} />
      ))}
    </>
  );
}

function Difficulty({ judged, isNamed }: { judged: JudgedRun; isNamed: boolean }): VNode | null {
  const { byDifficulty: steps, reference } = judged;
  if (!steps) return null;
  const names = steps.map((_, at) =>
    at === 0 ? "easiest" : at === steps.length - 1 ? "hardest" : String(at + 1),
  );
  return (
    <Section
      title={`Accuracy against difficulty${isNamed ? `: ${runLabel(judged)}` : ""}`}
      note="A weak model fails the hard questions. One that holds back tends to fail the easy ones too."
    >
      <Chart
        x={{ title: "Questions, by how the panel did", names }}
        y={shareAxis("Accuracy")}
        band={{
          name: `Range of the panel's ${counted(reference.runs, "run")}`,
          points: steps.map(({ panel }, x) => ({ x, ...panel })),
        }}
        series={[
          {
            name: runLabel(judged),
            hue: "accent",
            line: "straight",
            points: steps.flatMap(({ accuracy, panel }, at) =>
              pointAt(at, accuracy, {
                says: `Step ${at + 1} of ${steps.length}: ${rateText(accuracy)}; the panel ${percent(panel.low)} to ${percent(panel.high)}`,
              }),
            ),
          },
        ]}
      />
    </Section>
  );
}
