import type { ComponentChildren, VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { Tally } from "../../../src/questions/tally.js";
import { type Filter, type Lead, toCounted, toRecords } from "../../address.js";
import { Bullets, Note, Section } from "../../parts/layout.js";
import { RateTable, Unknown } from "../../parts/rates.js";

const UNSCORED = ["refused", "unreadable", "error"] as const;

export interface TallyRow {
  name: ComponentChildren;
  tally: Tally;
  among: Filter;
}

export const toCorrect = (run: string, { among, tally }: Pick<TallyRow, "among" | "tally">): Lead =>
  toCounted(run, among, { outcome: "correct" }, tally.accuracy.k);

export const unscoredIn = ({ outcomes }: Tally): number =>
  UNSCORED.reduce((sum, outcome) => sum + outcomes[outcome], 0);

export function TallyTable({
  of,
  run,
  rows,
  most = 20,
}: {
  of: string;
  run: string;
  rows: readonly TallyRow[];
  most?: number;
}): VNode {
  return (
    <RateTable
      of={of}
      measure="Accuracy"
      most={most}
      more={["Chance", "Refused", "Unreadable", "Error"]}
      rows={rows.map(({ name, tally, among }) => ({
        name,
        rate: tally.accuracy,
        mark: tally.chance,
        to: toCorrect(run, { among, tally }),
        more: [
          tally.chance === null ? "–" : percent(tally.chance),
          ...UNSCORED.map((outcome) => (
            <Unknown
              key={outcome}
              count={tally.outcomes[outcome]}
              to={toRecords(run, { ...among, outcome })}
            />
          )),
        ],
      }))}
    />
  );
}

export function BlindSpots({
  blindSpots,
  falseAlarmRate,
  of,
}: {
  blindSpots: readonly string[];
  falseAlarmRate: number;
  of: string;
}): VNode {
  return (
    <Section title="What this could not have caught">
      <Bullets items={blindSpots} />
      <Note>
        Of {of}, at most {percent(falseAlarmRate)} are called anomalous. An anomaly is not proof of intent,
        and no verdict shows that a model was trying.
      </Note>
    </Section>
  );
}
