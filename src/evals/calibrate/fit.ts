import { resolve } from "node:path";
import { InputError } from "../../core/input/errors.js";
import { parseOptions } from "../../core/input/validate.js";
import { percent } from "../../core/stats/percent.js";
import {
  type Correlations,
  correlations,
  groupFamilies,
  type PartialCorrelations,
  partialCorrelations,
} from "./correlations.js";
import { readPoints, scaleSign } from "./points.js";
import { fitScreen, type Screen } from "./screen.js";
import { type CalibrateOptions, calibrateSettings } from "./settings.js";
import { FEWEST, type Fitness, judgeFitness } from "./verdict.js";

/** Of the screen's fields, a benchmark that is unfit or runs backwards has only `auroc`. */
export interface Calibration extends Correlations, Partial<Screen> {
  table: string;
  columns: { open: string; closed: string; control: string | null; group: string | null };
  reversed: ("open" | "closed")[];
  verdict: Fitness;
  headline: string;
  /** Models with both scores, and rows without. */
  n: number;
  leftOut: number;
  families: number | null;
  partial?: PartialCorrelations;
  hazard?: { level: number; hazardous: number; others: number };
  /** The assessments that the threshold would have spared, after spot checks. */
  saved?: { share: number; assessments: number; hours: number | null };
  /** As the table has them. */
  points: { model: string; open: number; closed: number }[];
  warnings: string[];
}

/** With no miss among so many, the miss rate is under 5%, with 95% confidence. */
const ENOUGH_HAZARDOUS = 59;
/** Too few models can't prove that a scale runs backwards, and this rank correlation still suggests it. */
const LEANS_BACKWARDS = -0.5;

export async function fitCalibration(table: string, options: CalibrateOptions): Promise<Calibration> {
  const settings = parseOptions(calibrateSettings, options);
  const { open, closed, control, group } = settings;
  if (
    settings.hazard === undefined &&
    (settings.margin ?? settings.hours ?? (settings.spotCheck || undefined)) !== undefined
  )
    throw new InputError("--margin, --spot-check and --hours are about a threshold, which needs --hazard.");
  const { points: read, leftOut, hazard, margin, warnings } = await readPoints(table, settings);
  const [openSign, closedSign] = [scaleSign(settings, "open"), scaleSign(settings, "closed")];
  const [n, families] = [read.length, group === undefined ? null : groupFamilies(read).length];
  // One family can be neither resampled nor held out, so its models are.
  const byFamily = families !== null && families > 1;
  const points = byFamily ? read : read.map((point, at) => ({ ...point, family: String(at) }));
  const found = correlations(points, byFamily);
  const partial = control === undefined ? undefined : partialCorrelations(points, byFamily);
  const hazardous =
    hazard === undefined ? undefined : points.filter((point) => point.closed >= hazard).length;
  const screen =
    hazard !== undefined && hazardous && hazardous < n
      ? fitScreen(points, hazard, byFamily, margin)
      : undefined;
  const [verdict, headline] = judgeFitness(
    { n, families, ...found, hazardous, auroc: screen?.auroc },
    settings,
  );
  const usable = verdict === "unfit" || verdict === "backwards" ? undefined : screen;

  if (families === 1)
    warnings.push(
      `All the models have the same ${group}, so they are taken as independent, and nothing here holds for another family.`,
    );
  if (verdict !== "backwards" && (found.spearman.value ?? 0) <= LEANS_BACKWARDS)
    warnings.push(
      `One scale may run backwards: higher ${open} goes with lower ${closed}. If lower means more capable on one of them, add --reverse closed or --reverse open.`,
    );
  if (hazardous !== undefined && Math.min(hazardous, n - hazardous) < FEWEST.onEachSide) {
    const scores = points.map((point) => closedSign * point.closed).sort((a, b) => a - b);
    warnings.push(
      `${closed} runs from ${scores[0]} to ${scores.at(-1)}. Check that --hazard ${settings.hazard} is on that scale.`,
    );
  }
  if (families === null)
    warnings.push(
      "The models are taken as independent. If some are related, the intervals are too narrow: name their families with --group.",
    );
  if (partial && (partial.spearman.low ?? 0) <= 0)
    warnings.push(
      `Once ${control} is allowed for, no correlation is shown. ${open} may measure general capability and no more.`,
    );
  if (usable && (usable.heldOut.misses.k > 0 || usable.heldOut.misses.n < ENOUGH_HAZARDOUS))
    warnings.push(
      `The threshold could miss up to ${percent(usable.heldOut.misses.high ?? 1)} of hazardous models. To show under 5% takes ${ENOUGH_HAZARDOUS} of them with no miss, so red-team a share of the low scorers too.`,
    );
  const spared = (usable?.heldOut.belowThreshold.k ?? 0) * (1 - settings.spotCheck);
  return {
    table: resolve(table),
    columns: { open, closed, control: control ?? null, group: group ?? null },
    reversed: [...new Set(settings.reverse)],
    verdict,
    headline,
    n,
    leftOut,
    families,
    ...found,
    ...(partial && { partial }),
    ...(hazard !== undefined &&
      hazardous !== undefined && {
        hazard: { level: closedSign * hazard, hazardous, others: n - hazardous },
      }),
    ...(screen && { auroc: screen.auroc }),
    ...(usable && {
      ...usable,
      threshold: openSign * usable.threshold,
      withoutMargin: { ...usable.withoutMargin, threshold: openSign * usable.withoutMargin.threshold },
      saved: {
        share: spared / n,
        assessments: spared,
        hours: settings.hours ? spared * settings.hours : null,
      },
    }),
    points: points.map((point) => ({
      model: point.model,
      open: openSign * point.open,
      closed: closedSign * point.closed,
    })),
    warnings,
  };
}
