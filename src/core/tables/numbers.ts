import { InputError, listFirst } from "../input/errors.js";
import { columnKey } from "../input/table.js";
import { readCell, type Sheet } from "./sheet.js";

const BLANK = /^(?:|[-–—.?]|--|n\.?\/?a\.?|#n\/a|nan|null|none|tbd)$/i;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
/** Such as 1,234, which is two different numbers. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

export interface ParsedNumber {
  /** Null for a blank. "22.5%" is 0.225. */
  value: number | null;
  isPercent: boolean;
  text: string;
  line: number;
}

/** Undefined if it is no number. */
export function parseNumber(
  text: string,
  mark: "." | ",",
): Pick<ParsedNumber, "value" | "isPercent"> | undefined {
  if (BLANK.test(text)) return { value: null, isPercent: false };
  const isPercent = text.endsWith("%");
  const bare = keepDigits(text);
  const grouping = mark === "." ? "," : ".";
  const isGrouped = new RegExp(`^[+-]?[1-9]\\d{0,2}(?:[${grouping}]\\d{3})+(?:[${mark}]\\d*)?$`).test(bare);
  const plain = (isGrouped ? bare.replaceAll(grouping, "") : bare).replace(",", ".");
  if (!NUMBER.test(plain) || !Number.isFinite(Number(plain))) return undefined;
  // Dividing by 100 would make 71.7% a hair more than 0.717.
  const [digits, exponent = "0"] = plain.split(/e/i);
  return { value: Number(`${digits}e${Number(exponent) - (isPercent ? 2 : 0)}`), isPercent };
}

function keepDigits(text: string): string {
  return text
    .replace(/\s*%$/, "")
    .replace("−", "-")
    .replace(/^\((.*)\)$/, "-$1")
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
}

/** Full-width digits and signs, as some keyboards type them, become the usual ones. */
export function narrowed(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

/** A column's numbers, a row each. Its cells together say whether the comma is the decimal mark. */
export function readNumbers(sheet: Sheet, column: string): ParsedNumber[] {
  const cells = sheet.rows.map((row) => ({
    text: narrowed(readCell(row, column)),
    line: row.line,
  }));
  const name = sheet.written(columnKey(column));
  const telling = cells.map(({ text }) => keepDigits(text)).filter((text) => !EITHER.test(text));
  const hasComma = telling.some((text) => /^[^,]*,\d+(?:e[+-]?\d+)?$/i.test(text));
  const hasPoint = telling.some((text) => /^[^.]*\.\d+(?:e[+-]?\d+)?$/i.test(text));
  const unclear = cells.filter(({ text }) => EITHER.test(keepDigits(text)));
  const withComma = unclear.find(({ text }) => text.includes(","));
  const doubt =
    hasComma && hasPoint ? unclear[0] : !hasComma && !hasPoint && sheet.delimiter !== ";" && withComma;
  if (doubt)
    throw new InputError(
      `${sheet.path}:${doubt.line}: ${name}: "${doubt.text}" may have a decimal mark or a thousands mark. Write the column with decimal points and no thousands marks.`,
    );
  const mark = hasComma || (!hasPoint && withComma) ? "," : ".";
  const readings = cells.map((cell) => ({ ...cell, parsed: parseNumber(cell.text, mark) }));
  const bad = readings
    .filter(({ parsed }) => !parsed)
    .map(({ line, text }) => {
      // Longer text may be a note, and a note may be closed.
      const shown = text.length <= 12 ? `"${text}"` : "this cell";
      return `${sheet.path}:${line}: ${name}: ${shown} is not a number. Correct it, or leave the cell empty.`;
    });
  if (bad.length > 0) throw new InputError(listFirst(bad, 10).join("\n"));
  return readings.map(({ parsed, ...cell }) => ({ value: null, isPercent: false, ...parsed, ...cell }));
}
