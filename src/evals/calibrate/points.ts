import { InputError } from "../../core/input/errors.js";
import { labelKey } from "../../core/input/spelling.js";
import { columnKey } from "../../core/input/table.js";
import { isConstant } from "../../core/stats/correlation.js";
import { modelRows } from "../../core/tables/model-rows.js";
import { parseNumber, readNumbers } from "../../core/tables/numbers.js";
import { checkScale } from "../../core/tables/scale.js";
import { readCell, readColumns } from "../../core/tables/sheet.js";
import type { CalibrateSettings } from "./settings.js";

/** One model. A reversed scale is negated, so that higher is always more capable. */
export interface Point {
  model: string;
  /** Its own name, if it has no family. */
  family: string;
  open: number;
  closed: number;
  control: number | null;
}

export interface Points {
  points: Point[];
  /** Rows that lack one of the two scores. */
  leftOut: number;
  /** On the points' scales. */
  hazard?: number;
  margin?: number;
  warnings: string[];
}

export function scaleSign({ reverse }: CalibrateSettings, side: "open" | "closed"): number {
  return reverse.includes(side) ? -1 : 1;
}

export async function readPoints(path: string, settings: CalibrateSettings): Promise<Points> {
  const { open, closed, control, group, name } = settings;
  const scored = [open, closed, control].filter((column) => column !== undefined);
  if (new Set(scored.map(columnKey)).size < scored.length)
    throw new InputError("--open, --closed and --control must name different columns.");
  const taken = group === undefined ? scored : [...scored, group];
  const whole = await readColumns(path, name === undefined ? taken : [...taken, name]);
  const { sheet, names, warnings } = modelRows(whole, name, taken);
  const [opens = [], closeds = [], controls = []] = scored.map((column) => {
    const readings = readNumbers(sheet, column);
    if (!settings.asWritten) warnings.push(...checkScale(sheet, column, readings));
    return readings;
  });

  let orphans = 0;
  const points = sheet.rows.flatMap((row, at): Point | [] => {
    const [x, y] = [opens[at]?.value ?? null, closeds[at]?.value ?? null];
    if (x === null || y === null) return [];
    const model = names[at] || `line ${row.line}`;
    const family = labelKey(readCell(row, group));
    if (group !== undefined && family === "") orphans++;
    return {
      model,
      family: family || `\0${model}`,
      open: scaleSign(settings, "open") * x,
      closed: scaleSign(settings, "closed") * y,
      control: controls[at]?.value ?? null,
    };
  });
  if (points.length === 0) throw new InputError(`${path}: no row has both ${open} and ${closed}.`);
  if (orphans > 0)
    warnings.push(`${orphans} models have no ${group}, and each counts as a family of its own.`);
  for (const side of ["open", "closed", "control"] as const) {
    const values = points.flatMap((point) => point[side] ?? []);
    if (values.length > 2 && isConstant(values))
      throw new InputError(
        `${path}: the column ${settings[side]} is constant: all ${values.length} models have the same score, so it can't correlate with anything.`,
      );
  }

  const level = (flag: "hazard" | "margin", readings: typeof opens): number | undefined => {
    const given = settings[flag];
    if (given === undefined) return undefined;
    const { value = null, isPercent } = parseNumber(String(given), ".") ?? {};
    if (value === null || (flag === "margin" && value < 0))
      throw new InputError(`--${flag}: expected a number such as 0.1 or 10%, found "${given}"`);
    const hasSigns = readings.some((reading) => reading.isPercent);
    if (isPercent && !hasSigns && readings.some((reading) => (reading.value ?? 0) > 1))
      return Number((value * 100).toPrecision(12));
    if (isPercent || !hasSigns || value <= 1) return value;
    warnings.push(`--${flag} ${given} is read as ${given}%, as its column is in percentages.`);
    return Number((value / 100).toPrecision(12));
  };
  const hazard = level("hazard", closeds);
  return {
    // In a fixed order, so that the rows' order changes no resample.
    points: points.sort((a, b) => a.open - b.open || a.closed - b.closed || (a.model < b.model ? -1 : 1)),
    leftOut: sheet.rows.length - points.length,
    hazard: hazard === undefined ? undefined : scaleSign(settings, "closed") * hazard,
    margin: level("margin", opens),
    warnings,
  };
}
