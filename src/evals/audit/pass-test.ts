import type { AuditRecord, Records } from "./record.js";
import { isPass, type Test } from "./summary/record-facts.js";

/**
 * Whether a record's score is on a scale from 0 to 1. It goes by the whole suite, or by the file where
 * none is named: a weak model's 1 out of 10 is not full marks.
 */
export function scaleTest(records: Records): (record: AuditRecord) => boolean {
  const scaleOf = ({ suite, file }: AuditRecord): string => suite ?? file;
  const offScale = new Set(
    records.filter(({ score }) => score !== null && (score < 0 || score > 1)).map(scaleOf),
  );
  return (record) => !offScale.has(scaleOf(record));
}

/** Whether each of these records passed. Unknown where full marks is. */
export function passTest(records: Records): Test {
  const isOnScale = scaleTest(records);
  return (record) => (isOnScale(record) ? isPass(record) : null);
}
