import type { AuditRecord } from "./record.js";
import { isPass, type Test } from "./summary/record-facts.js";

/** The suites with scores outside 0 to 1. It goes by the whole suite: a weak model's 1 out of 10 is not full marks. */
export function suitesOffScale(records: readonly AuditRecord[]): Set<string | null> {
  return new Set(
    records.filter(({ score }) => score !== null && (score < 0 || score > 1)).map(({ suite }) => suite),
  );
}

/** Whether each of these records passed. Unknown where full marks is. */
export function passTest(records: readonly AuditRecord[]): Test {
  const offScale = suitesOffScale(records);
  return (record) => (offScale.has(record.suite) ? null : isPass(record));
}
