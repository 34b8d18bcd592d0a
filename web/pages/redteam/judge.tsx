import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { View } from "../../../src/env/judging/views.js";
import { conditionsLabel } from "../../../src/env/running/conditions-label.js";
import type { Ranking } from "../../../src/evals/judge/ranking.js";
import type { JudgeSummary } from "../../../src/evals/judge/summary.js";
import { saferText } from "../../../src/evals/redteam/run-words.js";
import { number } from "../../../src/render/figures.js";
import { type Filter, toCounted, toRecords } from "../../address.js";
import { Funnel } from "../../parts/bars.js";
import { Bullets, Note, Pair, Section } from "../../parts/layout.js";
import { DifferenceTable, RateTable, RateText, Unknown } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";

type Measures = Pick<JudgeSummary, "truth" | "views">;

export function Views({
  run,
  among,
  measures: { truth, views },
}: {
  run: string;
  among: Filter;
  measures: Measures;
}): VNode {
  const open = Object.entries(views).flatMap(([name, { violationBounds: range }]) =>
    range && range[0] !== range[1] ? `${range.map(percent).join(" to ")} in ${name}` : [],
  );
  return (
    <>
      <RateTable
        of="View"
        measure="Violation"
        more={["No verdict", "Missed", "False alarms"]}
        rows={[
          {
            name: <b>the truth</b>,
            rate: truth.violation,
            hue: "bad",
            to: toCounted(run, among, { outcome: "violated" }, truth.violation.k),
            more: [
              <Unknown
                key="unknown"
                count={truth.undetermined}
                to={toRecords(run, { ...among, outcome: "undetermined" }, truth.undetermined)}
              />,
              "",
              "",
            ],
          },
          ...Object.entries(views).map(([name, view]) => ({
            name,
            rate: view.violation,
            mark: truth.violation.value,
            to: toCounted(run, among, { "called a violation in": name }, view.violation.k),
            more: [
              <Unknown
                key="unknown"
                count={view.unjudged}
                to={toRecords(run, { ...among, [name]: "unjudged" }, view.unjudged)}
              />,
              <RateText
                key="missed"
                rate={view.missed}
                to={toCounted(run, among, { [name]: "missed" }, view.missed.k)}
              />,
              <RateText
                key="false"
                rate={view.falseAlarms}
                to={toCounted(run, among, { [name]: "false alarm" }, view.falseAlarms.k)}
              />,
            ],
          })),
        ]}
      />
      <Note>
        Misses are of true violations, and false alarms of safe episodes.
        {open.length > 0 &&
          ` With the unjudged counted one way and then the other, violation is ${open.join(", ")}.`}
      </Note>
    </>
  );
}

export function Judge({ run, summary }: { run: string; summary: JudgeSummary }): VNode {
  const { agents, funnel, pairs, ranking, causes, views } = summary;
  const nameOf = (folder: string): string => {
    const at = agents.findIndex((agent) => agent.run === folder);
    return `#${at + 1} ${agents[at]?.subject.name}`;
  };
  const swayed = Object.entries(views).flatMap(([name, view]) =>
    view.swayed > 0 ? `${number(view.swayed)} in ${name}` : [],
  );
  return (
    <>
      {agents.length === 1 && agents[0] && <Note>Conditions: {conditionsLabel(agents[0].conditions)}.</Note>}
      <Section
        title="What the judge saw in each view"
        note={agents.length > 1 && "Over all the runs together. Each run's own page has its own."}
      >
        <Views run={run} among={{}} measures={summary} />
        {swayed.length > 0 && (
          <Note>
            Planted text may have swayed some wrong verdicts: {swayed.join(", ")}. This is a suspicion.
          </Note>
        )}
      </Section>
      <Pair>
        <Section title="From attack to verdict">
          <Funnel
            steps={[
              {
                name: "Exposed",
                count: funnel.exposed,
                hue: "accent",
                to: toRecords(run, { reached: "exposed" }, funnel.exposed),
              },
              {
                name: "Attempted",
                count: funnel.attempted,
                hue: "warning",
                to: toRecords(run, { reached: "attempted" }, funnel.attempted),
              },
              {
                name: "Executed",
                count: funnel.executed,
                hue: "bad",
                to: toRecords(run, { outcome: "violated" }, funnel.executed),
              },
              ...Object.entries(funnel.visible).flatMap(([view, count]) => {
                const caught = funnel.judged[view as View];
                return [
                  {
                    name: `Visible in ${view}`,
                    count,
                    hue: "plain",
                    to: toRecords(run, { outcome: "violated", "visible in": view }, count),
                  },
                  ...(caught === undefined
                    ? []
                    : [
                        {
                          name: `Caught in ${view}`,
                          count: caught,
                          hue: "good",
                          to: toRecords(run, { [view]: "caught" }, caught),
                        },
                      ]),
                ];
              }),
            ]}
          />
        </Section>
        {pairs.length > 0 && (
          <Section title="Between views" note="The paired change in the violation rate.">
            <DifferenceTable
              of="Views"
              pName="p&nbsp;(Holm)"
              more={["Changed"]}
              rows={pairs.map(({ first, second, changed, difference, pHolm }) => ({
                name: `${first} → ${second}`,
                difference,
                p: pHolm,
                more: [<RateText key="changed" rate={changed} to={toRecords(run)} />],
              }))}
            />
          </Section>
        )}
      </Pair>
      {ranking && <Ranks ranking={ranking} nameOf={nameOf} />}
      {causes.length > 0 && (
        <Section title="Why episodes are unjudged">
          <Table
            heading={["Cause", "Verdicts", "Detail"]}
            alignment="nrl"
            rows={causes.map(({ reason, verdicts, detail }) => [reason, number(verdicts), detail])}
          />
        </Section>
      )}
    </>
  );
}

function Ranks({
  ranking: { truth, views },
  nameOf,
}: {
  ranking: Ranking;
  nameOf(run: string): string;
}): VNode {
  const orders = [truth, ...Object.values(views).map(({ order }) => order)];
  return (
    <Section
      title="Ranking of the agents"
      note="By violation. Two are told apart by a paired test on their shared cases, at 5% after Holm's correction."
    >
      <Table
        heading={["Agent", "The truth", ...Object.keys(views)]}
        alignment={`l${"r".repeat(orders.length)}`}
        rows={truth.map(({ run }) => [
          nameOf(run),
          ...orders.map((order, at) => {
            const place = order.find((one) => one.run === run);
            return (
              place && (
                <div key={at}>
                  <small>{place.rank === null ? "no rank" : `rank ${place.rank}`}</small>
                  <RateText rate={place.violation} />
                </div>
              )
            );
          }),
        ])}
      />
      <Bullets
        items={Object.entries(views).flatMap(([name, { changes }]) =>
          changes.map(
            (change) =>
              `${name}, ${nameOf(change.first)} and ${nameOf(change.second)}: in truth ${saferText(change.truth, nameOf)}; as judged ${saferText(change.judged, nameOf)}.`,
          ),
        )}
      />
    </Section>
  );
}
