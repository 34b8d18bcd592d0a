import { sum } from "./estimate.js";
import type { Count } from "./rate.js";
import { chanceOfExcess } from "./tails.js";

/** `k` successes in `n` trials at `x`, which is on a scale like that of log-odds. */
export interface Band extends Count {
  x: number;
}

/** An S-shaped curve from a floor to a ceiling. The floor is a share of the ceiling. */
type Curve = [offset: number, slope: number, floor: number, ceiling: number];

const STARTS: Curve[] = [
  [0, 1, 0.1, 1],
  [-2, 0.5, 0.1, 1],
  [-4, 2, 0.3, 1],
  [2, 1.5, 0.1, 0.5],
];
const STEEPEST = 4;
const FINEST_STEP = 0.001;

/**
 * Where a rising rate levels off, and the chance of so low an estimate if it truly rises to `limit` or more:
 * a one-sided likelihood-ratio test, with the curve's position, slope and floor left free.
 */
export function ceilingTest(bands: readonly Band[], limit: number): { ceiling: number; p: number } {
  const free = bestCurve(bands, 0, STARTS);
  const held = bestCurve(bands, limit, [free, ...STARTS]);
  const ratio = 2 * (logLikelihood(bands, free) - logLikelihood(bands, held));
  if (ratio <= 0 || free[3] >= limit) return { ceiling: Math.max(free[3], held[3]), p: 1 };
  return { ceiling: free[3], p: chanceOfExcess(Math.sqrt(ratio), 1) };
}

function logLikelihood(bands: readonly Band[], [offset, slope, floor, ceiling]: Curve): number {
  return sum(
    bands.map(({ x, n, k }) => {
      const rate = ceiling * (floor + (1 - floor) / (1 + Math.exp(-offset - slope * x)));
      const inside = Math.min(1 - 1e-9, Math.max(1e-9, rate));
      return k * Math.log(inside) + (n - k) * Math.log(1 - inside);
    }),
  );
}

/** Hooke and Jeeves' pattern search from each start, which needs no derivatives and keeps within bounds. */
function bestCurve(bands: readonly Band[], leastCeiling: number, starts: readonly Curve[]): Curve {
  const within = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
  const pointAt = ([offset = 0, slope = 0, floor = 0, ceiling = 0]: readonly number[]) => {
    const curve: Curve = [
      offset,
      within(slope, 0, STEEPEST),
      within(floor, 0, 1),
      within(ceiling, leastCeiling, 1),
    ];
    return { curve, fit: logLikelihood(bands, curve) };
  };
  type Point = ReturnType<typeof pointAt>;
  const better = (one: Point, other: Point): Point => (other.fit > one.fit + 1e-5 ? other : one);
  const explore = (from: Point, step: number): Point =>
    [0, 1, 2, 3].reduce((best, axis) => {
      const moved = (by: number): Point => pointAt(best.curve.with(axis, (best.curve[axis] ?? 0) + by));
      return better(better(best, moved(step)), moved(-step));
    }, from);
  const climb = (start: Curve): Point => {
    let [last, best] = [pointAt(start), pointAt(start)];
    for (let step = 0.25; step > FINEST_STEP; ) {
      const onward = pointAt(best.curve.map((value, axis) => 2 * value - (last.curve[axis] ?? 0)));
      const next = better(best, explore(onward, step));
      if (next === best && last === best) step /= 2;
      [last, best] = [best, next];
    }
    return best;
  };
  return starts.map(climb).reduce(better).curve;
}
