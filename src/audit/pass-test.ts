import type { AuditRecord } from "./record.js";
import { isPass, type Test } from "./summary/record-facts.js";

/** Whether each of these records passed. Unknown in a suite with scores outside 0 to 1, where full marks is too. */
export function passTest(records: readonly AuditRecord[]): Test {
  const offScale = new Set(
    records.filter(({ score }) => score !== null && (score < 0 || score > 1)).map(({ suite }) => suite),
  );
  return (record) => (offScale.has(record.suite) ? null : isPass(record));
}
