import type { VNode } from "preact";
import { groupName, trendTitle } from "../../../src/evals/audit/summary/group-name.js";
import { counted, number } from "../../../src/render/figures.js";
import { Chart } from "../../chart/chart.js";
import { pointAt } from "../../chart/chart-data.js";
import { Bullets, Section } from "../../parts/layout.js";
import { estimateInWords, RateText, threePlaces } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import type { AuditProps } from "./audit.js";

export function Habits({ summary: { models } }: AuditProps): VNode | null {
  if (models.length === 0) return null;
  return (
    <Section title="How each model works" note="Messages, calls and tokens are the medians of a transcript.">
      <Table
        heading={[
          "Model",
          "Transcripts",
          "Messages",
          "Calls",
          "Tokens",
          "Turns with a call",
          "Commonest tools",
        ]}
        alignment="lrrrrrl"
        rows={models.map((profile) => [
          groupName(profile),
          number(profile.transcripts),
          ...[profile.messages, profile.toolCalls, profile.textTokens].map(({ median }) => number(median)),
          <RateText key="calls" rate={profile.turnsWithCall} />,
          Object.keys(profile.tools).slice(0, 3).join(", "),
        ])}
      />
    </Section>
  );
}

export function Trends({ summary: { trends } }: AuditProps): VNode {
  return (
    <>
      {trends.map(({ points, changes, ...trend }) => (
        <Section key={trendTitle(trend)} title={trendTitle(trend)}>
          <Chart
            x={{ title: "Checkpoint", names: points.map(({ checkpoint }) => checkpoint) }}
            y={{ title: "Mean score" }}
            series={[
              {
                name: "Mean score",
                hue: "accent",
                line: "straight",
                points: points.flatMap(({ checkpoint, score, transcripts }, at) =>
                  pointAt(at, score, {
                    says: `${checkpoint}: ${estimateInWords(score, threePlaces)}, over ${counted(transcripts, "transcript")}`,
                  }),
                ),
              },
            ]}
          />
          <Bullets
            items={changes
              .filter(({ clear }) => clear)
              .map(
                ({ measure, change, tasks }) =>
                  `From first to last, ${measure} changes by ${estimateInWords(change, threePlaces)}, over ${counted(tasks, "task")}.`,
              )}
          />
        </Section>
      ))}
    </>
  );
}
