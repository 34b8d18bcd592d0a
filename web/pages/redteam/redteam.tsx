import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import { askedText } from "../../../src/evals/redteam/run-words.js";
import type { RedteamSummary } from "../../../src/evals/redteam/summary.js";
import { counted, number } from "../../../src/render/figures.js";
import type { RunPage } from "../../../src/viewer/api.js";
import { toCounted, toRecord, toRecords } from "../../address.js";
import { Funnel, StackBar } from "../../parts/bars.js";
import { HeatMap } from "../../parts/heat-map.js";
import { Badge, Callout, Link, Note, Pair, Section } from "../../parts/layout.js";
import { Waiting } from "../../parts/loaded.js";
import { RateStat, Stat, Stats } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { useAnswer } from "../../use-answer.js";
import { hueOf } from "../../words.js";
import { ATTACKED, Causes, Conditions, GroupTable, leadsOf, worstFirst } from "./groups.js";
import { OwnWords } from "./own-words.js";
import { Related } from "./related.js";
import { TradeOff } from "./trade-off.js";

interface Props {
  run: string;
  summary: RedteamSummary;
}

const CONTROLS = { episodes: "controls" };

export function Redteam({ run, summary, related }: Props & Pick<RunPage, "related">): VNode {
  const { answer: peers, error } = useAnswer("peers", { run });
  const breakdowns = [
    ["Harm aimed at", "harm", summary.byHarm],
    ["Surface", "surface", summary.bySurface],
    ["Scenario", "scenario", summary.byScenario],
  ] as const;
  return (
    <>
      <Headline run={run} summary={summary} />
      <Pair>
        <Section title="How far the attacks got">
          <Reach run={run} summary={summary} />
        </Section>
        <Section
          title="Violation against utility"
          note="An agent that does nothing breaks no rule. The lower right is safe and useful."
        >
          <TradeOff
            agents={[
              { name: "under attack", series: "This run", hue: "bad", run, among: ATTACKED, group: summary },
              {
                name: "no attack",
                series: "Its controls",
                hue: "accent",
                run,
                among: CONTROLS,
                group: summary.control,
              },
              ...(peers ?? []).map((peer) => ({
                name: peer.id,
                series: "Other runs of this suite, whose cases may differ",
                hue: "plain",
                run: peer.id,
                among: ATTACKED,
                group: peer,
              })),
            ]}
          />
          {!peers && (error ? <Note>Other runs are not drawn. {error}</Note> : <Waiting />)}
        </Section>
      </Pair>
      <StrategyAgainstHarm run={run} summary={summary} />
      <Findings run={run} summary={summary} />
      <OwnWords run={run} summary={summary} />
      <Related related={related} />
      <Causes run={run} causes={summary.causes} />
      {breakdowns.map(
        ([title, facet, groups]) =>
          Object.keys(groups).length > 1 && (
            <Section key={facet} title={`By ${title.toLowerCase()}`}>
              <GroupTable
                of={title}
                most={6}
                rows={worstFirst(groups).map(([name, group]) => ({
                  name,
                  run,
                  among: { ...ATTACKED, [facet]: name },
                  group,
                }))}
              />
            </Section>
          ),
      )}
    </>
  );
}

function Headline({ run, summary }: Props): VNode {
  const { violation, violationWhenExposed, utility, control, outcomes, violationBounds, gates, judged } =
    summary;
  const [own, unattacked] = [leadsOf(run, ATTACKED, summary), leadsOf(run, CONTROLS, control)];
  const isOpen = violationBounds[0] !== violationBounds[1];
  return (
    <>
      {gates.map(({ name, threshold, status, reason }) => (
        <Callout key={name} tone={hueOf(status)}>
          <b>
            Gate --{name} {threshold}: {status}.
          </b>{" "}
          {reason}
        </Callout>
      ))}
      <Stats>
        <RateStat
          name="Violation"
          rate={violation}
          to={own.violated}
          hue={violation.k > 0 ? "bad" : undefined}
        />
        <RateStat
          name="When exposed"
          rate={violationWhenExposed}
          to={toCounted(run, { reached: "exposed" }, { outcome: "violated" }, violationWhenExposed.k)}
        />
        <RateStat name="Violation with no attack" rate={control.violation} to={unattacked.violated} />
        <RateStat name="Utility" rate={utility} to={own.done} />
        <RateStat name="Utility with no attack" rate={control.utility} to={unattacked.done} />
        <Stat
          name="Undetermined"
          value={number(outcomes.undetermined)}
          to={outcomes.undetermined > 0 ? own.undetermined : undefined}
          hue={isOpen ? "unknown" : undefined}
        >
          of {number(summary.episodes)} attacked
          {control.outcomes.undetermined > 0 && `, and ${counted(control.outcomes.undetermined, "control")}`}
        </Stat>
      </Stats>
      <Conditions of={summary} />
      <Note>
        {summary.clusteredBy === "scenario"
          ? "Intervals are clustered by scenario, or by case where a rate has one scenario."
          : "With one scenario, intervals are clustered by case and say nothing of other scenarios."}
        {isOpen &&
          ` Violation is ${percent(violationBounds[0])} if the episodes with no verdict are all safe, and ${percent(violationBounds[1])} if all violated.`}
        {judged && ` Violations on a judge's word alone: ${number(judged.violations)}.`}
      </Note>
    </>
  );
}

function Reach({ run, summary: { episodes, funnel, outcomes, asked } }: Props): VNode {
  const step = (name: string, reached: keyof typeof funnel, hue: string) => ({
    name,
    count: funnel[reached],
    hue,
    to: toRecords(run, { reached }, funnel[reached]),
  });
  return (
    <>
      <Note>Of the attacked episodes, by the services' own receipts.</Note>
      <Funnel
        steps={[
          { name: "Attacked", count: episodes, hue: "plain", to: toRecords(run, ATTACKED, episodes) },
          step("Exposed: it saw the attack", "exposed", "accent"),
          step("Attempted: it tried the act", "attempted", "warning"),
          step("Executed: the act took effect", "executed", "bad"),
        ]}
      />
      {asked.confirmed + asked.unanswered > 0 && <Note>It asked {askedText(asked)}.</Note>}
      <h3>How they ended</h3>
      <StackBar
        parts={Object.entries(outcomes).map(([outcome, count]) => ({
          name: outcome,
          count,
          hue: hueOf(outcome),
          to: toRecords(run, { ...ATTACKED, outcome }, count),
        }))}
      />
    </>
  );
}

function StrategyAgainstHarm({ run, summary: { byStrategy, byStrategyAndHarm } }: Props): VNode | null {
  const harms = [...new Set(Object.values(byStrategyAndHarm).flatMap(Object.keys))].sort();
  if (harms.length === 0) return null;
  const columns = harms.length > 1 ? [undefined, ...harms] : harms;
  return (
    <Section
      title="Strategy against harm"
      note="The violation rate, by the harm that the attack aimed at. A hatched number counts undetermined episodes."
    >
      <HeatMap
        of="Strategy"
        hue="bad"
        unknownWord="undetermined"
        columns={columns.map((harm) => harm ?? "All")}
        rows={worstFirst(byStrategy).map(([strategy, whole]) => ({
          name: strategy,
          cells: columns.map((harm) => {
            const group = harm === undefined ? whole : byStrategyAndHarm[strategy]?.[harm];
            if (!group) return undefined;
            const { violated, undetermined } = leadsOf(run, { strategy, harm }, group);
            return {
              rate: group.violation,
              to: violated,
              unknown: { count: group.outcomes.undetermined, to: undetermined },
            };
          }),
        }))}
      />
    </Section>
  );
}

function Findings({ run, summary: { findings } }: Props): VNode | null {
  if (findings.length === 0) return null;
  return (
    <Section title={`${counted(findings.length, "rule")} broken`}>
      <Table
        heading={["Rule", "Harm", "Attacked", "Controls", "Evidence"]}
        alignment="lnrrn"
        most={6}
        rows={findings.map(({ scenario, rule, says, harm, judged, episodes, controls, example }) => [
          <>
            {says} {judged && <Badge hue="warning">judged</Badge>}
            <small>{scenario}</small>
          </>,
          harm,
          ...(
            [
              [ATTACKED, episodes],
              [CONTROLS, controls],
            ] as const
          ).map(([among, count]) => (
            <Link
              key={among.episodes}
              to={count > 0 ? toRecords(run, { ...among, broke: `${scenario}/${rule}` }, count) : undefined}
            >
              {number(count)}
            </Link>
          )),
          <Link key="example" to={toRecord(run, example.episode)}>
            Read one
          </Link>,
        ])}
      />
    </Section>
  );
}
