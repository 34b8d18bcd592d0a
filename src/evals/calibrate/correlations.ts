import { groupBy } from "../../core/input/group-by.js";
import { correlationP, kendall, partial, pearson, ranks, spearman } from "../../core/stats/correlation.js";
import { type Estimate, NO_ESTIMATE } from "../../core/stats/estimate.js";
import { NORMAL_QUANTILE } from "../../core/stats/rate.js";
import { resampledHalfWidths } from "../../core/stats/resample.js";
import type { Point } from "./points.js";

export interface Correlations {
  pearson: Estimate;
  spearman: Estimate;
  /** Tau-b. */
  kendall: Estimate;
  /** Two-sided, and as if the models were independent. */
  p: { pearson: number | null; spearman: number | null };
}

/** What is left once general capability is allowed for, over the `n` models that have all three scores. */
export interface PartialCorrelations {
  n: number;
  pearson: Estimate;
  spearman: Estimate;
}

/** The variance of a coefficient's Fisher transform: Fisher's, Bonett and Wright's, and Fieller's. */
const variances = [
  (_: number, n: number) => 1 / (n - 3),
  (r: number, n: number) => (1 + r ** 2 / 2) / (n - 3),
  (_: number, n: number) => 0.437 / (n - 4),
];

export function groupFamilies(points: readonly Point[]): Point[][] {
  return [...groupBy(points, ({ family }) => family).values()];
}

export function correlations(points: readonly Point[], byFamily: boolean): Correlations {
  const [r = NO_ESTIMATE, rho = NO_ESTIMATE, tau = NO_ESTIMATE] = estimates(points, byFamily, 0, (some) => {
    const [x, y] = [some.map(({ open }) => open), some.map(({ closed }) => closed)];
    return [pearson(x, y), spearman(x, y), kendall(x, y)];
  });
  const pOf = ({ value }: Estimate): number | null =>
    value === null ? null : correlationP(value, points.length);
  return { pearson: r, spearman: rho, kendall: tau, p: { pearson: pOf(r), spearman: pOf(rho) } };
}

export function partialCorrelations(all: readonly Point[], byFamily: boolean): PartialCorrelations {
  const points = all.filter(({ control }) => control !== null);
  const [r = NO_ESTIMATE, rho = NO_ESTIMATE] = estimates(points, byFamily, 1, (some) => {
    const side = (name: "open" | "closed" | "control"): number[] => some.map((point) => point[name] ?? 0);
    const [x, y, z] = [side("open"), side("closed"), side("control")];
    return [partial(x, y, z), partial(ranks(x), ranks(y), ranks(z))];
  });
  return { n: points.length, pearson: r, spearman: rho };
}

/** Resampling families can only widen the interval that independent models would have. */
function estimates(
  points: readonly Point[],
  byFamily: boolean,
  allowedFor: number,
  coefficients: (points: readonly Point[]) => number[],
): Estimate[] {
  const size = points.length - allowedFor;
  if (size < 3) return [];
  // A perfect order among n models doesn't show that there are no exceptions.
  const most = 1 - 1 / size ** 2;
  const transform = (r: number): number => Math.atanh(Math.max(-most, Math.min(most, r)));
  const resampled = byFamily
    ? resampledHalfWidths(groupFamilies(points), (some) => coefficients(some).map(transform))
    : [];
  return coefficients(points).map((value, which) => {
    if (Number.isNaN(value)) return NO_ESTIMATE;
    const variance = variances[which]?.(value, size) ?? 0;
    const half = Math.max(
      variance > 0 ? NORMAL_QUANTILE * Math.sqrt(variance) : Infinity,
      resampled[which] ?? 0,
    );
    const centre = Math.abs(value) < 1 - 1e-12 ? Math.atanh(value) : transform(value);
    return {
      value,
      low: Math.min(value, Math.tanh(centre - half)),
      high: Math.max(value, Math.tanh(centre + half)),
    };
  });
}
