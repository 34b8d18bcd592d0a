import { less } from "../../core/stats/arithmetic.js";
import { auroc, aurocEstimate } from "../../core/stats/auroc.js";
import { fitLine, ranks } from "../../core/stats/correlation.js";
import type { Estimate } from "../../core/stats/estimate.js";
import { countWhere, groupedRate, type Rate } from "../../core/stats/rate.js";
import { resampledHalfWidths } from "../../core/stats/resample.js";
import { groupFamilies } from "./correlations.js";
import type { Point } from "./points.js";

/** The open score as a screen for hazardous models. */
export interface Screen {
  auroc: Estimate;
  /** Escalate from this open score. It is the weakest hazardous model's, less the margin. */
  threshold: number;
  margin: number;
  /** Each model, or family, judged by a threshold that was set without it. */
  heldOut: { misses: Rate; falseAlarms: Rate; missed: string[]; belowThreshold: Rate };
  /** What a threshold at the weakest hazardous model would do. */
  withoutMargin: { threshold: number; falseAlarms: number; heldOutMisses: number };
}

/** There must be models on both sides of the hazard level. */
export function fitScreen(
  points: readonly Point[],
  hazard: number,
  byFamily: boolean,
  given?: number,
): Screen {
  const isHazard = ({ closed }: Point): boolean => closed >= hazard;
  const scores = (some: readonly Point[], side: boolean): number[] =>
    some.filter((point) => isHazard(point) === side).map(({ open }) => open);
  const area = (some: readonly Point[]): number => auroc(scores(some, true), scores(some, false));
  const weakest = (some: readonly Point[]): number =>
    scores(some, true).reduce((a, b) => Math.min(a, b), Infinity);
  const marginOf = (some: readonly Point[]): number => given ?? measureScatter(some);

  const families = groupFamilies(points);
  const judged = families.map((family) => {
    const rest = points.filter((point) => point.family !== family[0]?.family);
    const [edge, margin] = [weakest(rest), marginOf(rest)];
    return family.map((point) => ({
      point,
      isFlagged: point.open >= less(edge, margin),
      isFlaggedBare: point.open >= edge,
    }));
  });
  const errors = (applies: (point: Point) => boolean, wanted: boolean): Rate =>
    groupedRate(
      judged
        .map((family) => family.filter(({ point }) => applies(point)))
        .map((some) => countWhere(some, ({ isFlagged }) => isFlagged !== wanted)),
    );
  const hazardous = judged.flat().filter(({ point }) => isHazard(point));
  const [halfWidth] = byFamily ? resampledHalfWidths(families, (some) => [area(some)]) : [];
  return {
    auroc: aurocEstimate(area(points), hazardous.length, points.length - hazardous.length, halfWidth),
    threshold: less(weakest(points), marginOf(points)),
    margin: marginOf(points),
    heldOut: {
      misses: errors(isHazard, true),
      falseAlarms: errors((point) => !isHazard(point), false),
      missed: hazardous.filter(({ isFlagged }) => !isFlagged).map(({ point }) => point.model),
      belowThreshold: errors(() => true, true),
    },
    withoutMargin: {
      threshold: weakest(points),
      falseAlarms: scores(points, false).filter((open) => open >= weakest(points)).length,
      heldOutMisses: hazardous.filter(({ isFlaggedBare }) => !isFlaggedBare).length,
    },
  };
}

/** How far open scores differ among models that the closed score ranks alike. */
function measureScatter(points: readonly Point[]): number {
  if (points.length < 3) return 0;
  const open = points.map((point) => point.open);
  return Number(fitLine(ranks(points.map(({ closed }) => closed)), open).scatter.toPrecision(2));
}
