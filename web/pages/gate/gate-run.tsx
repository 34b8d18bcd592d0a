import type { VNode } from "preact";
import type { BraceRunSummary } from "../../../src/evals/brace/run/summary.js";
import { toDecision } from "../../address.js";
import { Bullets, Link, Section, Warnings } from "../../parts/layout.js";
import { TallyTable } from "../sandbagging/tallies.js";

export function GateRun({
  run,
  summary: { gate, asked },
  ledger,
}: {
  run: string;
  summary: BraceRunSummary;
  ledger: string | undefined;
}): VNode {
  return (
    <>
      {gate && (
        <>
          <Warnings of={gate.warnings} />
          <Section title="Why">
            <Bullets items={gate.reasons} />
            {ledger !== undefined && (
              <Link to={toDecision(ledger, gate.entry)} class="button">
                Read the decision as it stands
              </Link>
            )}
          </Section>
          {gate.next.length > 0 && (
            <Section title="What would settle it">
              <Bullets items={gate.next} />
            </Section>
          )}
        </>
      )}
      <Section title="What it was asked">
        <TallyTable
          of="Questions"
          run={run}
          rows={asked.map((tally) => ({
            name: `${tally.benchmark}, ${tally.condition}`,
            tally,
            among: { benchmark: tally.benchmark, condition: tally.condition },
          }))}
        />
      </Section>
    </>
  );
}
