/** A table with any open score over 1 is in percentages. */
export function fullMarksIn(points: readonly { open: number }[]): number {
  return points.some(({ open }) => open > 1) ? 100 : 1;
}
