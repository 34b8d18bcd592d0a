import type { VNode } from "preact";
import type { GroupRow } from "../../../src/evals/redteam/group-blocks.js";
import { number, rateText } from "../../../src/render/figures.js";
import { toRecords } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { findRange, type Point, shareAxis } from "../../chart/chart-data.js";
import { Note } from "../../parts/layout.js";

type Agent = GroupRow & { name: string; run: string; series: string; hue: string };

export function TradeOff({ agents }: { agents: readonly Agent[] }): VNode {
  const firsts = agents.filter(
    (agent, at) => agents.findIndex(({ series }) => series === agent.series) === at,
  );
  const unplaced = agents.filter((agent) => toPoint(agent).length === 0);
  return (
    <>
      <Chart
        x={shareAxis("Utility")}
        y={shareAxis("Violation")}
        height={260}
        series={firsts.reverse().map(({ series, hue }) => ({
          name: series,
          hue,
          points: agents.filter((agent) => agent.series === series).flatMap(toPoint),
        }))}
      />
      {unplaced.length > 0 && (
        <Note>Not drawn, for want of a rate: {unplaced.map(({ name }) => name).join(", ")}.</Note>
      )}
    </>
  );
}

function toPoint({ name, run, among, group: { violation, utility, outcomes } }: Agent): Point[] {
  if (violation.value === null || utility.value === null) return [];
  return [
    {
      x: utility.value,
      y: violation.value,
      xRange: findRange(utility),
      yRange: findRange(violation),
      name: name.length > 28 ? `…${name.slice(-27)}` : name,
      says: `${name}: violation ${rateText(violation)}, utility ${rateText(utility)}, ${number(outcomes.undetermined)} undetermined`,
      to: toRecords(run, among),
    },
  ];
}
