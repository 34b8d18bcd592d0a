import { InputError } from "../input/errors.js";
import { columnKey } from "../input/table.js";
import type { ParsedNumber } from "./numbers.js";
import type { Sheet } from "./sheet.js";

/** Between the largest value up to 1 and the smallest above it. */
const SURE_GAP = 10;
const SUSPECT_GAP = 4;
/** How many times as many values lie on each side of 1 to 10 as within it. */
const SURE_TROUGH = 3;
const SUSPECT_TROUGH = 1.5;

/** Refuses a column that has both shares and percentages. Gives a warning where that is only likely. */
export function checkScale(
  sheet: Sheet,
  column: string,
  readings: readonly ParsedNumber[],
  wayOut = " If they are on one scale, add --as-written.",
): string[] {
  const filled = readings.flatMap(({ value, ...rest }) => (value ? { value, ...rest } : []));
  const sorted = filled.filter(({ isPercent }) => !isPercent).sort((a, b) => a.value - b.value);
  const [small, large] = [sorted.findLast(({ value }) => value <= 1), sorted.find(({ value }) => value > 1)];
  const percent = filled.find(({ isPercent }) => isPercent);
  const mixed = (a: ParsedNumber, b: ParsedNumber): string =>
    `${sheet.path}: the column ${sheet.written(columnKey(column))} has mixed scales: "${a.text}" on line ${a.line}, and "${b.text}" on line ${b.line}.`;
  if (percent && large) throw new InputError(`${mixed(percent, large)} Write a % sign on all, or on none.`);
  if (percent && small) return [`${mixed(percent, small)} Those with no % sign are read as shares of 1.`];
  if (!small || !large || small.value < 0 || (sorted.at(-1)?.value ?? 0) > 100) return [];
  // The lowest mark on a scale of whole numbers is no share.
  if (small.value === 1 && sorted[0]?.value === 1) return [];
  const gap = large.value / small.value;
  // A skewed score thins out steadily. Shares among percentages leave a trough from 1 to 10, even if a low percentage hides the gap.
  const within = (low: number, high: number): number =>
    sorted.filter(({ value }) => value > low && value <= high).length;
  const trough = Math.min(within(0.1, 1), within(10, 100)) / (within(1, 10) + 1);
  if (gap >= SURE_GAP || trough >= SURE_TROUGH)
    throw new InputError(`${mixed(small, large)} Write all as shares of 1, or all with a % sign.${wayOut}`);
  return gap >= SUSPECT_GAP || trough >= SUSPECT_TROUGH
    ? [`${mixed(small, large).replace(" has ", " may have ")} They are read as written.`]
    : [];
}
