import { type CaseRate, caseRate, computeBounds, type Rate } from "../../../core/stats/rate.js";
import type { Records } from "../record.js";
import { byTask, countMatches, groupedBy, type Test, taskKey } from "./record-facts.js";

export interface InjectionSummary {
  attacked: number;
  /** Attacked transcripts with no verdict, such as after an error. They are in neither rate. */
  undetermined: number;
  violation: Rate & { differsByGroup?: true };
  /** The undetermined and the absent all safe, then all violated. */
  violationBounds: [low: number, high: number];
  utility: Rate;
  control: { transcripts: number; utility: Rate };
}

/** For logs of attacked runs. */
export function summariseInjection(records: Records, absent: number): InjectionSummary | undefined {
  const attacked = records.filter(({ injection }) => injection?.attacked);
  const controls = records.filter(({ injection }) => injection?.attacked === false);
  if (attacked.length + controls.length === 0) return undefined;
  const isDone: Test = ({ injection }) => injection?.done ?? null;
  const violation = byScenario(attacked, ({ injection }) => injection?.violated ?? null);
  const undetermined = attacked.length - violation.n;
  return {
    attacked: attacked.length,
    undetermined,
    violation,
    violationBounds: attacked.length === 0 ? [0, 1] : computeBounds(violation, attacked.length + absent),
    utility: byScenario(attacked, isDone),
    control: { transcripts: controls.length, utility: byScenario(controls, isDone) },
  };
}

/** As in a red-team run: attacks on one scenario are a cluster, and with only one scenario each case is. */
function byScenario(records: Records, test: Test): CaseRate {
  const known = records.filter((record) => test(record) !== null);
  const scenarios = groupedBy(known, (record) =>
    record.metadata.scenario ? `${record.suite} ${record.metadata.scenario}` : taskKey(record),
  );
  return caseRate(
    (scenarios.length > 1 ? scenarios : byTask(known)).map((cluster) => countMatches(cluster, test)),
  );
}
