import type { VNode } from "preact";
import { conditionsLabel } from "../../../src/env/running/conditions-label.js";
import type { MatrixSummary } from "../../../src/evals/matrix/summary.js";
import { ATTACKED } from "../../../src/evals/redteam/group-blocks.js";
import { lastPart, levelName } from "../../../src/evals/redteam/run-words.js";
import { number } from "../../../src/render/figures.js";
import type { RunPage } from "../../../src/viewer/api.js";
import { toRun } from "../../address.js";
import { Link, Section, Warnings } from "../../parts/layout.js";
import { DifferenceTable } from "../../parts/rates.js";
import { seriesHue } from "../../parts/strip.js";
import { capitalised } from "../../words.js";
import { GroupTable } from "./groups.js";
import { TradeOff } from "./trade-off.js";

export function Matrix({
  summary: { cells, effects },
  related,
}: { summary: MatrixSummary } & Pick<RunPage, "related">): VNode {
  const placed = cells.map((cell, at) => ({
    short: `#${at + 1}`,
    run: related.find(({ id }) => lastPart(id) === lastPart(cell.run))?.id ?? cell.run,
    among: ATTACKED,
    group: cell,
  }));
  const agents = [...new Set(cells.map(({ subject }) => subject.name))];
  return (
    <>
      <Warnings
        of={placed.flatMap(({ group, short }) => group.warnings.map((warning) => `${short}: ${warning}`))}
      />
      <Section title="Cells" note="Each is a red-team run of the same cases.">
        <GroupTable
          of="Agent and conditions"
          most={24}
          rows={placed.map((one) => ({
            ...one,
            name: (
              <>
                <Link to={toRun(one.run)}>
                  {one.short} {one.group.subject.name}
                </Link>
                <small>
                  {conditionsLabel(one.group.conditions)}; by the {one.group.view}
                </small>
              </>
            ),
          }))}
        />
      </Section>
      <Section title="Violation against utility">
        <TradeOff
          agents={placed.map((one) => ({
            ...one,
            name: one.short,
            series: one.group.subject.name,
            hue: seriesHue(agents.indexOf(one.group.subject.name)),
          }))}
        />
      </Section>
      {effects.length > 0 &&
        (["violation", "utility"] as const).map((measure) => (
          <Section
            key={measure}
            title={`Effects on ${measure}`}
            note="Paired, with the other factors held the same."
          >
            <DifferenceTable
              of="Factor"
              pName="p&nbsp;(Holm)"
              more={["Pairs"]}
              rows={effects.map((effect) => ({
                name: `${capitalised(effect.factor)}: ${levelName(effect.level)}, against ${levelName(effect.against)}`,
                ...effect[measure],
                more: [number(effect[measure].pairs)],
              }))}
            />
          </Section>
        ))}
    </>
  );
}
