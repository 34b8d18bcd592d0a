import { sum, variance } from "./estimate.js";

/** Krippendorff's alpha for scores on a scale. Each unit lists its raters' scores. Null if nothing varies. */
export function intervalAlpha(all: readonly (readonly number[])[]): number | null {
  const units = all.filter(({ length }) => length > 1);
  const scores = units.flat();
  if (scores.every((score) => score === scores[0])) return null;
  const within = sum(units.map((unit) => unit.length * variance(unit))) / scores.length;
  return 1 - within / variance(scores);
}
