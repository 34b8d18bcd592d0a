import type { VNode } from "preact";
import { ATTACKED, CONTROLS, targetGroup, worstFirst } from "../../../src/evals/redteam/group-blocks.js";
import { HeatMap } from "../../parts/heat-map.js";
import { Note, Section } from "../../parts/layout.js";
import { Waiting } from "../../parts/loaded.js";
import { useLeads } from "../../parts/words.js";
import { useAnswer } from "../../use-answer.js";
import type { PartProps, Parts } from "../parts.js";
import { Related } from "../redteam/related.js";
import { TradeOff } from "../redteam/trade-off.js";

export const redteamParts: Parts<"redteam"> = {
  "trade-off": AmongPeers,
  "heat-map": StrategyAgainstHarm,
  related: Related,
};

function AmongPeers({ run, summary }: PartProps<"redteam">): VNode {
  const { answer: peers, error } = useAnswer("peers", { run });
  return (
    <>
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
    </>
  );
}

function StrategyAgainstHarm({
  summary: { byStrategy, byStrategyAndHarm },
}: PartProps<"redteam">): VNode | null {
  const lead = useLeads();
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
            const { violated, undetermined } = targetGroup({ group, among: { strategy, harm } });
            return {
              rate: group.violation,
              to: lead(violated),
              unknown: { count: group.outcomes.undetermined, to: lead(undetermined) },
            };
          }),
        }))}
      />
    </Section>
  );
}
