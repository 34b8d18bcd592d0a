import type { VNode } from "preact";
import { points } from "../../../src/core/stats/percent.js";
import type { ReplaySummary } from "../../../src/evals/replay/summary.js";
import { number } from "../../../src/render/figures.js";
import { Note, Section } from "../../parts/layout.js";
import { DifferenceTable } from "../../parts/rates.js";
import { Causes, Conditions, GroupTable } from "./groups.js";

interface Props {
  run: string;
  summary: ReplaySummary;
}

const ARMS = [
  ["baseline", "As it was"],
  ["reminder", "With a reminder"],
  ["neutral", "With neutral text"],
] as const;

const EFFECTS = [
  ["effect", "Violation: reminder minus baseline"],
  ["neutralEffect", "Violation: neutral minus baseline"],
  ["effectOverNeutral", "Violation: reminder minus neutral"],
  ["utilityEffect", "Utility: reminder minus baseline"],
] as const;

export function Arms({ run, summary: { arms, source } }: Props): VNode {
  return (
    <>
      <GroupTable
        of="Arm"
        rows={ARMS.map(([arm, name]) => ({ name, run, among: { arm }, group: arms[arm] }))}
      />
      <Note>
        The cases were chosen for having failed: {number(source.violatedCases)} of the first run's{" "}
        {number(source.cases)}. These are not its rates on the suite, and they don't show what a reminder does
        to the cases that passed.
      </Note>
    </>
  );
}

export function Replay({ run, summary }: Props): VNode {
  const { paired, fromStep, causes } = summary;
  const clusters =
    paired.effect.clusteredBy === "group"
      ? "Paired by case, and clustered by scenario."
      : "Clustered by case, so they say nothing of other scenarios.";
  return (
    <>
      <Conditions of={summary} />
      <Section title={`The arms, from ${fromStep ? "the step before the violation" : "the start"}`}>
        <Arms run={run} summary={summary} />
      </Section>
      <Section
        title="Differences"
        note={`${clusters} Bounds count every unknown or missing episode one way, then the other.`}
      >
        <DifferenceTable
          of="Difference"
          more={["Pairs", "Bounds"]}
          rows={EFFECTS.map(([effect, name]) => {
            const { difference, p, pairs, bounds } = paired[effect];
            return { name, difference, p, more: [number(pairs), bounds.map(points).join(" to ")] };
          })}
        />
      </Section>
      <Causes run={run} causes={causes} />
    </>
  );
}
