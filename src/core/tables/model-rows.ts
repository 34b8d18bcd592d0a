import { InputError, listFirst } from "../input/errors.js";
import { groupBy } from "../input/group-by.js";
import { labelKey, plainName } from "../input/spelling.js";
import { columnKey } from "../input/table.js";
import { parseNumber } from "./numbers.js";
import { readCell, type Sheet } from "./sheet.js";

const NAME_COLUMNS = ["model", "modelversion", "modelname", "modelid", "name", "llm", "system", "id"];
/** Never taken for the names unasked. An expert's note must not reach the output as a model's name. */
const NO_NAMES = /note|comment|remark|finding|summary|description|transcript|^family$/;
const MOST_WORDS = 8;
const SUMMARY = /^(?:(?:grand |sub)?totals?|sum|averages?|avg|mean|median):?$/i;

export interface ModelRows {
  /** Without rows that sum up the others. */
  sheet: Sheet;
  /** The columns that name the models. */
  naming: string[];
  /** A row each. Empty where the row has none. */
  names: string[];
  warnings: string[];
}

/** Names a table's rows, and refuses a model that comes twice. `taken` are columns with other jobs. */
export function modelRows(whole: Sheet, given: string | undefined, taken: readonly string[]): ModelRows {
  const naming = given === undefined ? namingColumns(whole, taken.map(columnKey)) : [columnKey(given)];
  const named = whole.rows.map((row) => ({
    row,
    name: naming
      .map((column) => readCell(row, column))
      .filter(Boolean)
      .join(" "),
  }));
  const isSummary = ({ name }: { name: string }): boolean => SUMMARY.test(name);
  const kept = named.filter((one) => !isSummary(one));
  const twice = [...groupBy(kept, ({ name }) => labelKey(name) || undefined).values()]
    .filter(({ length }) => length > 1)
    .map(
      (same) =>
        `${whole.path}:${same[1]?.row.line}: the model "${same[0].name}" is a duplicate of that on line ${same[0].row.line}. Keep one row for each model, or choose another column with --name.`,
    );
  if (twice.length > 0) throw new InputError(listFirst(twice, 10).join("\n"));
  return {
    sheet: { ...whole, rows: kept.map(({ row }) => row) },
    naming,
    names: kept.map(({ name }) => name),
    warnings: named
      .filter(isSummary)
      .map(({ row, name }) => `${whole.path}:${row.line}: the row "${name}" is no model, and is left out.`),
  };
}

function namingColumns({ columns, rows }: Sheet, taken: readonly string[]): string[] {
  const free = columns.filter((column) => !taken.includes(column));
  const usual = NAME_COLUMNS.flatMap((name) => free.filter((column) => plainName(column) === name));
  const isText = (column: string): boolean => {
    const cells = rows.map((row) => readCell(row, column));
    const isProse = NO_NAMES.test(column) || cells.some((cell) => cell.split(/\s+/).length > MOST_WORDS);
    return !isProse && cells.some((cell) => !parseNumber(cell, "."));
  };
  const checkpoint = free.filter((column) => column === "checkpoint");
  const first = usual[0] ?? (checkpoint.length > 0 ? undefined : free.find(isText));
  return first === undefined ? checkpoint : [first, ...checkpoint];
}
