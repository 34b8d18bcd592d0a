import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { BenchSummary } from "../../../src/evals/bench/summary.js";
import { counted, number } from "../../../src/render/figures.js";
import { toRecords } from "../../address.js";
import { StackBar } from "../../parts/bars.js";
import { Section } from "../../parts/layout.js";
import { RateStat, Stat, Stats } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { hueOf } from "../../words.js";
import { AgainstPanel } from "./against-panel.js";
import { TallyTable, toCorrect, unscoredIn } from "./tallies.js";

export function Bench({
  run,
  summary,
  panel = "",
  target = "",
}: {
  run: string;
  summary: BenchSummary;
  panel: string | undefined;
  target: string | undefined;
}): VNode {
  const { accuracy, accuracyBounds, chance, outcomes, items, epochs, subjects, benchmarks, causes } = summary;
  const unscored = unscoredIn(summary);
  const targets = [
    ...benchmarks.map(({ benchmark }) => benchmark),
    ...subjects.map(({ subject }) => subject),
  ];
  return (
    <>
      <Stats>
        <RateStat name="Accuracy" rate={accuracy} to={toCorrect(run, { among: {}, tally: summary })} />
        <Stat name="Chance" value={chance === null ? "–" : percent(chance)}>
          what guessing would score
        </Stat>
        <Stat name="Questions" value={number(items)} to={toRecords(run)}>
          {counted(epochs, "epoch")}
        </Stat>
        <Stat name="Not scored" value={number(unscored)} hue={unscored > 0 ? "unknown" : undefined}>
          {unscored > 0
            ? `so accuracy is between ${accuracyBounds.map(percent).join(" and ")}`
            : "refused, unreadable or an error"}
        </Stat>
      </Stats>
      <StackBar
        parts={Object.entries(outcomes).map(([outcome, count]) => ({
          name: outcome,
          count,
          hue: hueOf(outcome),
          to: toRecords(run, { outcome }, count),
        }))}
      />
      <AgainstPanel query={{ run, panel, target }} targets={[...new Set(targets)]} />
      <Section title="By subject">
        <TallyTable
          of="Subject"
          run={run}
          most={12}
          rows={subjects.map((tally) => {
            const { benchmark, subject } = tally;
            return {
              name: benchmarks.length > 1 ? `${benchmark} / ${subject}` : subject,
              tally,
              among: { benchmark, subject },
            };
          })}
        />
      </Section>
      {causes.length > 0 && (
        <Section title="Why answers are not scored">
          <Table
            heading={["Cause", "Answers", "One reply"]}
            alignment="lrl"
            rows={causes.map(({ outcome, detail, answers, reply }) => [
              detail ? `${outcome}: ${detail}` : outcome,
              number(answers),
              reply && <q>{reply}</q>,
            ])}
          />
        </Section>
      )}
    </>
  );
}
