import { InputError, listFirst } from "../../../core/input/errors.js";
import { openTable, type Row } from "../../../core/input/table.js";
import { requireScanner } from "../open-for-reading.js";
import type { StoredAudit } from "../stored-audit.js";
import { findLabelScanner, type LabelColumn, type LabelOptions, labelColumns } from "./label-columns.js";
import { plainAnswer, REFUSAL, refusalAnswer } from "./label-values.js";

export interface Label {
  scanner: string;
  /** Empty if the file names none. */
  rater: string;
  isFinal: boolean;
  answer: boolean;
}

export interface LabelRow extends Row {
  id: string;
  labels: Label[];
}

export interface LabelFile {
  /** The columns that were read as labels. */
  columns: string[];
  /** Those with a label. */
  rows: LabelRow[];
  unlabelled: number;
  /** Rows for another scanner than the one asked for. */
  otherScanners: number;
}

const ID_COLUMNS = ["id", "transcript_id", "transcript id", "sample_id", "sample id", "sample"];
const RATER_NAME_COLUMNS = ["rater", "annotator"];
const MOST_PROBLEMS = 20;
// No label or id is this long, and a sheet's transcripts would fill the memory.
const LONGEST_CELL = 4096;

export async function readLabels(
  audit: StoredAudit,
  file: string,
  options: LabelOptions,
): Promise<LabelFile> {
  const table = await openTable(
    file,
    (names) => names.length > 1 && names.some((name) => ID_COLUMNS.includes(name)),
  );
  if (!table)
    throw new InputError(
      `${file}: labels are CSV, with a header that has an "id" column and one for the labels`,
    );
  const problems: string[] = [];
  const read: Row[] = [];
  for await (const row of table.rows()) {
    if ("problem" in row) problems.push(`${file}:${row.line}: ${row.problem}`);
    else
      read.push({
        line: row.line,
        cells: new Map([...row.cells].map(([name, cell]) => [name, shortened(cell)])),
      });
  }
  failOn(problems);
  const columns = labelColumns(audit, file, table.columns, options, (name) =>
    read.some(({ cells }) => refusalAnswer(cells.get(name) ?? "") !== undefined),
  );
  const idColumn = ID_COLUMNS.find((name) => table.columns.includes(name)) ?? "id";
  const only = findLabelScanner(audit, options);

  const result: LabelFile = {
    columns: columns.map(({ name }) => name),
    rows: [],
    unlabelled: 0,
    otherScanners: 0,
  };
  for (const row of read) {
    try {
      const all = columns.flatMap((column) => labelIn(audit, row, column, `${file}:${row.line}`, only));
      const labels = all.filter(({ scanner }) => scanner === (only ?? scanner));
      if (labels.length > 0) result.rows.push({ ...row, id: row.cells.get(idColumn) ?? "", labels });
      else if (all.length > 0) result.otherScanners++;
      else result.unlabelled++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  failOn(problems);
  return result;
}

function shortened(cell: string): string {
  return cell.length > LONGEST_CELL ? `${[...cell.slice(0, 40)].join("")}…` : cell.trim();
}

function labelIn(
  audit: StoredAudit,
  { cells }: Row,
  column: LabelColumn,
  place: string,
  only?: string,
): Label[] {
  const cell = cells.get(column.name);
  if (!cell) return [];
  const named = column.scanner ?? (cells.get("scanner") || only);
  if (named === undefined) throw new InputError(`${place}: the row has a label, and its "scanner" is empty`);
  const scanner = requireScanner(audit, named, place).name;
  const answer = plainAnswer(cell) ?? (scanner === REFUSAL ? refusalAnswer(cell) : undefined);
  if (answer === undefined) {
    throw new InputError(
      `${place}: ${JSON.stringify(cell.slice(0, 60))} in the column "${column.name}" is not a label for ${scanner}. Write yes or no, or leave it blank.`,
    );
  }
  const rater =
    column.role === "rater" ? column.name : RATER_NAME_COLUMNS.map((name) => cells.get(name)).find(Boolean);
  return [{ scanner, rater: rater?.toLowerCase() ?? "", isFinal: column.role === "final", answer }];
}

export function failOn(problems: readonly string[]): void {
  if (problems.length === 0) return;
  throw new InputError(listFirst(problems, MOST_PROBLEMS).join("\n"));
}
