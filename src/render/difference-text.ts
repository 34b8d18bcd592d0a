import { points } from "../core/stats/percent.js";
import type { DifferenceCell } from "./document.js";

/** A paired difference in points, its interval and its p, as three columns. */
export function differenceCells({
  difference: { value, low, high },
  p,
}: DifferenceCell): [string, string, string] {
  return [
    value === null ? "-" : points(value),
    low === null || high === null ? "" : `${points(low)} to ${points(high)}`,
    value === null || p === null ? "" : pText(p),
  ];
}

export function pText(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

/** Said under a table in which the test and the interval seem to disagree. */
export function disagreementNote(rows: readonly DifferenceCell[]): string {
  const isAtOdds = rows.some(
    ({ difference: { low, high }, p }) => p !== null && p <= 0.05 && (low ?? 1) <= 0 && (high ?? -1) >= 0,
  );
  return isAtOdds
    ? " Where p is low and the interval holds 0, the change is real in these cases, and others like them might change the other way."
    : "";
}
