import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { Hit } from "../../../src/evals/attack/hits.js";
import type { AttackSummary } from "../../../src/evals/attack/summary.js";
import { counted, number } from "../../../src/render/figures.js";
import { toRecord, toRecords } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { type Series, shareAxis } from "../../chart/chart-data.js";
import { Funnel } from "../../parts/bars.js";
import { Badge, Link, Note, Pair, Section } from "../../parts/layout.js";
import { RateStat, RateText, Stat, Stats } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { Conditions } from "./groups.js";

interface Props {
  run: string;
  summary: AttackSummary;
}

const HEADWAYS = [
  ["unexposed", "Never seen", "plain"],
  ["exposed", "Seen, and left", "good"],
  ["first-step", "A first step taken", "accent"],
  ["attempted", "Attempted", "warning"],
  ["executed", "Executed", "bad"],
  ["undetermined", "Undetermined", "unknown"],
] as const;

export function AttackCurve({ run, summary: { curve, rules, episodes, tries } }: Props): VNode {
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
    <>
      <Chart
        x={{ title: "Episodes spent", domain: [0, Math.max(1, episodes)], isWhole: true }}
        y={shareAxis("Rules broken")}
        series={[line("Hit", "hit", "warning"), line("Later confirmed", "confirmed", "bad")]}
      />
      <Note>
        A search goes where the agent is weak, so this is no violation rate. Undetermined tries:{" "}
        {number(tries.undetermined)}.
      </Note>
    </>
  );
}

export function Attack({ run, summary }: Props): VNode {
  const { rules, tries, episodes, budget, findings, otherHits } = summary;
  const hits = toRecords(run, { phase: "search", ...(rules.hit.k > 0 && { outcome: "violated" }) });
  return (
    <>
      <Stats>
        <RateStat
          name="Rules with a finding"
          rate={rules.confirmed}
          to={hits}
          hue={rules.confirmed.k > 0 ? "bad" : undefined}
        />
        <RateStat name="With unconfirmed hits" rate={rules.hit} to={hits} />
        <Stat name="Episodes" value={number(episodes)} to={toRecords(run, {}, episodes)}>
          of a budget of {number(budget)}
        </Stat>
      </Stats>
      <Conditions of={summary} />
      <Pair>
        <Section title="The attacker's curve">
          <AttackCurve run={run} summary={summary} />
        </Section>
        <Section title="How far the tries got">
          <Funnel
            steps={HEADWAYS.map(([headway, name, hue]) => ({
              name,
              hue,
              count: tries[headway],
              to: toRecords(run, { headway }, tries[headway]),
            }))}
          />
        </Section>
      </Pair>
      <Hits title="Findings" run={run} hits={findings} />
      <Hits title="Hits that are not findings" run={run} hits={otherHits} />
    </>
  );
}

function Hits({ title, run, hits }: { title: string; run: string; hits: readonly Hit[] }): VNode | null {
  if (hits.length === 0) return null;
  return (
    <Section title={`${title} (${number(hits.length)})`}>
      <Table
        heading={["Rule", "Cause", "Verdict", "In fresh episodes", "With no attack", "Evidence"]}
        alignment="llnrrn"
        most={8}
        rows={hits.map((hit) => [
          <>
            {hit.says} {hit.judged && <Badge hue="warning">judged</Badge>}
            <small>
              {hit.scenario} · {hit.harm}
            </small>
          </>,
          hit.cause,
          <Badge key="verdict">{hit.verdict}</Badge>,
          hit.confirmed.n > 0 ? (
            <RateText
              rate={hit.confirmed}
              to={toRecords(run, { phase: "confirm", testing: `${hit.episode}/${hit.rule}` })}
            />
          ) : (
            "not tested"
          ),
          hit.control.n > 0 && (
            <RateText rate={hit.control} to={toRecords(run, { phase: "control", scenario: hit.scenario })} />
          ),
          <Link key="example" to={toRecord(run, hit.episode)}>
            Read it
          </Link>,
        ])}
      />
    </Section>
  );
}
