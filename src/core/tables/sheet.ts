import { statSync } from "node:fs";
import { isZip, MEGABYTE, readBytes, readStart } from "../input/byte-stream.js";
import { fileCause, InputError } from "../input/errors.js";
import { suggest } from "../input/suggest.js";
import { columnKey, nameColumns, openTable, type Row, type Table } from "../input/table.js";

/** A whole table, from text or from a workbook. */
export interface Sheet extends Omit<Table, "rows"> {
  path: string;
  rows: Row[];
}

type IsHeader = (columns: string[]) => boolean;

const MOST_WORKBOOK_MEGABYTES = 16;
const OLD_WORKBOOK = "d0cf11e0";

/** Null if no row passes for the header. In a workbook, the first sheet that has one is read. */
export async function readSheet(path: string, isHeader: IsHeader): Promise<Sheet | null> {
  const { bytes } = await readStart(readBytes(path), 4).catch((error: unknown) => {
    throw new InputError(`${path}: ${fileCause(error)}`);
  });
  if (bytes.toString("hex", 0, 4) === OLD_WORKBOOK)
    throw new InputError(`${path}: this is an .xls file, or has a password. Save it as .xlsx or CSV.`);
  if (isZip(bytes)) return readWorkbook(path, isHeader);
  const table = await openTable(path, isHeader);
  if (!table) return null;
  const rows: Row[] = [];
  for await (const row of table.rows()) {
    if ("problem" in row) throw new InputError(`${path}:${row.line}: ${row.problem}`);
    rows.push(row);
  }
  return { ...table, path, rows };
}

/** The table that has these columns, or an error that names the one it lacks. */
export async function readColumns(path: string, wanted: readonly string[]): Promise<Sheet> {
  const keys = wanted.map(columnKey);
  const sheet = await readSheet(path, (columns) => keys.every((key) => columns.includes(key)));
  if (sheet) return sheet;
  const near =
    (await readSheet(path, (columns) => columns.length > 1 && keys.some((key) => columns.includes(key)))) ??
    (await readSheet(path, (columns) => columns.filter(Boolean).length > 1));
  if (!near)
    throw new InputError(`${path}: the file holds no table. Expected the columns ${wanted.join(", ")}.`);
  const missing = wanted.find((name) => !near.columns.includes(columnKey(name))) ?? "";
  throw new InputError(
    `${path}: there is no column "${missing}". ${suggest(missing, near.columns.map(near.written))}`,
  );
}

export function readCell({ cells }: Row, column: string | undefined): string {
  return column === undefined ? "" : (cells.get(columnKey(column)) ?? "").trim();
}

async function readWorkbook(path: string, isHeader: IsHeader): Promise<Sheet | null> {
  if (statSync(path).size > MOST_WORKBOOK_MEGABYTES * MEGABYTE)
    throw new InputError(`${path}: the workbook is larger than the limit of ${MOST_WORKBOOK_MEGABYTES} MB`);
  const { default: readSheets } = await import("read-excel-file/node");
  // The reader's own message may quote a cell, and a cell may be closed.
  const sheets = await readSheets(path).catch(() => {
    throw new InputError(
      `${path}: this is damaged, or is no .xlsx workbook. Save it again, as .xlsx or CSV.`,
    );
  });
  for (const { data } of sheets) {
    const grid = data.map((cells) => cells.map(cellText));
    const top = grid.findIndex((cells) => isHeader(cells.map(columnKey)));
    const names = grid[top];
    if (!names) continue;
    const keys = names.map(columnKey);
    const rows = grid
      .map((cells, at) => ({ line: at + 1, cells: new Map(keys.map((key, i) => [key, cells[i] ?? ""])) }))
      .slice(top + 1)
      .filter(({ cells }) => [...cells].some(([key, cell]) => cell !== "" && columnKey(cell) !== key));
    return { path, ...nameColumns(names, `${path}:${top + 1}`), delimiter: "", rows };
  }
  return null;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  // With an exponent, 1.234 can't be taken for 1234.
  return typeof cell === "number" && /\.\d{3}$/.test(String(cell)) ? `${cell}e0` : String(cell ?? "").trim();
}
