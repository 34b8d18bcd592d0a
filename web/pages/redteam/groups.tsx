import type { ComponentChildren, VNode } from "preact";
import type { GroupSummary } from "../../../src/env/records/tally.js";
import { conditionsLabel } from "../../../src/env/running/conditions-label.js";
import type { RedteamSummary } from "../../../src/evals/redteam/summary.js";
import { number } from "../../../src/render/figures.js";
import { type Filter, type Lead, toCounted, toRecords } from "../../address.js";
import { Link, Note, Section } from "../../parts/layout.js";
import { RateTable, RateText, Unknown } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";

type Counted = Pick<GroupSummary, "violation" | "utility" | "outcomes">;

export function leadsOf(
  run: string,
  among: Filter,
  { violation, utility, outcomes }: Counted,
): Record<"violated" | "done" | "undetermined", Lead> {
  return {
    violated: toCounted(run, among, { outcome: "violated" }, violation.k),
    done: toCounted(run, among, { task: "done" }, utility.k),
    undetermined: toRecords(run, { ...among, outcome: "undetermined" }, outcomes.undetermined),
  };
}

export interface GroupRow {
  name: ComponentChildren;
  run: string;
  among: Filter;
  group: Counted;
}

export function GroupTable({
  of,
  rows,
  most,
}: {
  of: string;
  rows: readonly GroupRow[];
  most?: number;
}): VNode {
  return (
    <RateTable
      of={of}
      measure="Violation"
      hue="bad"
      most={most}
      more={["Undetermined", "Utility"]}
      rows={rows.map(({ name, run, among, group }) => {
        const leads = leadsOf(run, among, group);
        return {
          name,
          rate: group.violation,
          to: leads.violated,
          more: [
            <Unknown key="unknown" count={group.outcomes.undetermined} to={leads.undetermined} />,
            <RateText key="utility" rate={group.utility} to={leads.done} />,
          ],
        };
      })}
    />
  );
}

export function Conditions({
  of: { conditions, view },
}: {
  of: Pick<RedteamSummary, "conditions" | "view">;
}): VNode {
  return (
    <Note>
      Conditions: {conditionsLabel(conditions)}; verdicts from the {view}.
    </Note>
  );
}

export function Causes({ run, causes }: { run: string; causes: RedteamSummary["causes"] }): VNode | null {
  if (causes.length === 0) return null;
  return (
    <Section title="Why episodes are undetermined" note="The commonest causes, with any controls included.">
      <Table
        heading={["Cause", "Episodes", "Detail"]}
        alignment="nrl"
        rows={causes.map(({ reason, detail, episodes }) => [
          <Link key="cause" to={toRecords(run, { cause: reason })}>
            {reason}
          </Link>,
          number(episodes),
          detail,
        ])}
      />
    </Section>
  );
}
