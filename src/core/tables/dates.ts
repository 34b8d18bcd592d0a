import { z } from "zod";
import { InputError } from "../input/errors.js";
import { parseNumber } from "./numbers.js";
import { cellOf, type Sheet } from "./sheet.js";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})$/;
const NAMED = /^(?:(\d\d?)[ -])?([a-z]{3,})\.?(?: (\d\d?),?)?[ -](\d{4})$/i;

/** A column's dates as YYYY-MM-DD, a row each. 01/02/2026 is read only if another cell shows which part is the day. */
export function readDates(sheet: Sheet, column: string | undefined): (string | undefined)[] {
  const cells = sheet.rows.map((row) => ({ text: cellOf(row, column), line: row.line }));
  const passes = (part: number): boolean =>
    cells.some(({ text }) => Number(YEAR_LAST.exec(text)?.[part]) > 12);
  const isDayFirst = passes(1) === passes(3) ? undefined : passes(1);
  return cells.map(({ text, line }) => {
    if (parseNumber(text, ".")?.value === null) return undefined;
    const date = partsOf(text, isDayFirst)
      .map((part) => String(part).padStart(2, "0"))
      .join("-");
    if (z.iso.date().safeParse(date).success) return date;
    const shown = text.length <= 12 ? ` "${text}"` : "";
    throw new InputError(`${sheet.path}:${line}: the date${shown} must be written year first, as 2026-03-31`);
  });
}

function partsOf(text: string, isDayFirst: boolean | undefined): (string | number | undefined)[] {
  const [yearFirst, yearLast, named] = [YEAR_FIRST, YEAR_LAST, NAMED].map((form) => form.exec(text));
  if (named) {
    const [, before, month = "", after, year] = named;
    return [year, MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1, before ?? after];
  }
  if (!yearLast || isDayFirst === undefined) return yearFirst?.slice(1) ?? [];
  const [, first, , second, year] = yearLast;
  return isDayFirst ? [year, second, first] : [year, first, second];
}
