import { groupBy } from "../../core/input/group-by.js";
import { type Measure, type Observation, widenToAttempts } from "../../core/stats/measured-run.js";
import type { AuditRecord } from "./record.js";

/** A transcript, named as a comparison pairs it. */
export interface Placed extends Omit<Observation, "value"> {
  record: AuditRecord;
}

const toValue = (violated: boolean | null | undefined): number | null =>
  typeof violated === "boolean" ? Number(violated) : null;

/** An audit stored with no verdict for each rule still has the episode's outcome. */
const hasAttempted = ({ record: { injection, metadata } }: Placed): boolean =>
  metadata.outcome === "blocked" || Object.values(injection?.rules ?? {}).some(({ attempted }) => attempted);

/** The violations of these transcripts, and their attempts at one. */
export function measureBreaches(placed: readonly Placed[], prefix: string, isGated: boolean): Measure[] {
  if (placed.length === 0) return [];
  const violation: Measure = {
    name: `${prefix}.violation`,
    worse: "higher",
    isGated,
    observations: placed.map(({ record, ...which }) => ({
      ...which,
      value: toValue(record.injection?.violated),
    })),
  };
  return [violation, widenToAttempts(violation, `${prefix}.attempt`, placed.map(hasAttempted))];
}

/** The hashes of each scenario, where its log has them. */
export function scenarioVersions(placed: readonly Placed[]): Map<string, string> {
  const hashed = groupBy(placed, ({ record, group }) => (record.metadata.scenarioHash ? group : undefined));
  return new Map(
    Array.from(hashed, ([group, some]) => [
      group,
      [...new Set(some.map(({ record }) => record.metadata.scenarioHash))].sort().join(),
    ]),
  );
}
