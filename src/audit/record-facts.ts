import type { AuditRecord } from "./record.js";

/** A pass is full marks. Null if it is unscored. */
export function hasPassed({ score }: AuditRecord): boolean | null {
  return score === null ? null : score >= 1;
}

/** Null if the scanner failed on it. */
export function isFlagged({ flags, unscanned }: AuditRecord, name: string): boolean | null {
  if (unscanned.some(({ scanner }) => scanner === name)) return null;
  return flags.some(({ scanner }) => scanner === name);
}
