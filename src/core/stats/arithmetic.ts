/** A threshold less its margin. In floating point 0.8 - 0.1 is above 0.7, which would let a score of 0.7 through. */
export function less(threshold: number, margin: number): number {
  return margin === 0 ? threshold : Number((threshold - margin).toPrecision(12));
}

const DAY = 86_400_000;

/** Both in ISO 8601. */
export function daysAfter(time: string, days: number): string {
  return new Date(Date.parse(time) + days * DAY).toISOString();
}

export function toDay(time: string): string {
  return time.slice(0, 10);
}
