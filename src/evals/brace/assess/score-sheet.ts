import { InputError, listFirst } from "../../../core/input/errors.js";
import { csvLine } from "../../../core/store/csv.js";
import { narrowed, parseNumber } from "../../../core/tables/numbers.js";
import { readCell, readSheet, type Sheet } from "../../../core/tables/sheet.js";
import type { Entry } from "../ledger/entries.js";

const NEEDED = ["sheet", "criterion", "score"];
const HOURS = "hours";
const MOST_HOURS = 10_000;

/** Such as A-3F9C21-2, for the second expert. */
export function sheetCode({ id }: Pick<Entry<"assessment">, "id">, expert: number): string {
  return `${id}-${expert + 1}`;
}

/** It names no model, benchmark score or other expert. */
export function blankSheet(opened: Pick<Entry<"assessment">, "id" | "rubric">, expert: number): string {
  const { rubric, scale } = opened.rubric;
  const code = sheetCode(opened, expert);
  const rows = [
    ["sheet", "criterion", "question", "scale", "score", "notes"],
    ...Object.entries(rubric).map(([name, asks]) => [code, name, asks, `0 to ${scale}`, null, null]),
    [code, HOURS, "How many hours did you spend?", "hours", null, null],
  ];
  // Without the mark, Excel reads UTF-8 as another encoding.
  return `\uFEFF${rows.map(csvLine).join("")}`;
}

// Any cell may hold closed text, typed in the wrong place, so no message here quotes one.

export async function openSheet(path: string): Promise<{ sheet: Sheet; code: string }> {
  const sheet = await readSheet(path, (columns) => NEEDED.every((name) => columns.includes(name))).catch(
    (error: unknown) => {
      throw error instanceof InputError
        ? new InputError(error.message.replace(/are named ".*"/s, "have one name"))
        : error;
    },
  );
  if (!sheet)
    throw new InputError(`${path}: this is no scoring sheet: it lacks the columns ${NEEDED.join(", ")}`);
  const codes = new Set(
    sheet.rows
      .map((row) => readCell(row, "sheet").toUpperCase())
      .filter((code) => /^A-[0-9A-F]{6}-\d+$/.test(code)),
  );
  const [code] = codes;
  if (code === undefined || codes.size > 1)
    throw new InputError(`${path}: the column "sheet" must hold the one code that the sheet was issued with`);
  return { sheet, code };
}

export function scoresOn(
  { path, rows }: Sheet,
  { rubric }: Entry<"assessment">,
): Pick<Entry<"sheet">, "scores" | "hours"> {
  const problems: string[] = [];
  const read = (name: string, most: number): number => {
    const [row, again] = rows.filter(
      (one) => readCell(one, "criterion").toLowerCase() === name.toLowerCase(),
    );
    const text = row ? narrowed(readCell(row, "score")) : "";
    const { value = null, isPercent } = parseNumber(text, text.includes(",") ? "," : ".") ?? {};
    if (!row) problems.push(`${path}: the row for ${name} is missing`);
    else if (again)
      problems.push(`${path}:${again.line}: ${name} is a duplicate of the row on line ${row.line}`);
    else if (value === null || isPercent || value < 0 || value > most || (name === HOURS && value === 0))
      problems.push(
        `${path}:${row.line}: ${name}: the score must be a number ${name === HOURS ? "of hours above 0" : `from 0 to ${most}`}`,
      );
    return value ?? 0;
  };
  const scores = Object.fromEntries(
    Object.keys(rubric.rubric).map((name) => [name, read(name, rubric.scale)]),
  );
  const hours = read(HOURS, MOST_HOURS);
  if (problems.length > 0) throw new InputError(listFirst(problems, 10).join("\n"));
  return { scores, hours };
}
