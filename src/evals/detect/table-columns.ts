import { InputError } from "../../core/input/errors.js";
import { plainName } from "../../core/input/spelling.js";
import { openTable, type Table } from "../../core/input/table.js";

/** Each field's column, and its other names. */
const NAMES = {
  item: ["item_id", "question_id", "item", "id"],
  options: ["n_choices", "num_choices", "n_options"],
  key: ["correct_choice", "key"],
  chosen: ["chosen"],
  model: ["model"],
  condition: ["condition"],
  benchmark: ["benchmark"],
  subject: ["subject", "category"],
  epoch: ["epoch"],
  order: ["shown_order"],
} as const;

export type Field = keyof typeof NAMES;
const REQUIRED: Field[] = ["item", "options", "key"];

const columnsFor = (field: Field, columns: readonly string[]): string[] =>
  columns.filter((column) => NAMES[field].some((name) => plainName(name) === plainName(column)));

export interface AnswerTable {
  table: Table;
  column: Partial<Record<Field, string>>;
  /** The columns that are no field's: in a wide table, the models. */
  others: string[];
}

export async function openAnswerTable(path: string): Promise<AnswerTable> {
  const fields = Object.keys(NAMES) as Field[];
  const table = await openTable(
    path,
    (columns) => fields.filter((field) => columnsFor(field, columns)[0]).length >= 2,
  );
  const layout =
    "Answers need the columns item_id, n_choices and correct_choice, and either chosen or one for each model.";
  if (!table)
    throw new InputError(
      `${path}: no header was found. ${layout} For a log, first run assayer bench --import or assayer audit.`,
    );
  const column: Partial<Record<Field, string>> = {};
  for (const field of fields) {
    const found = columnsFor(field, table.columns);
    const own = found.filter((name) => plainName(name) === plainName(NAMES[field][0]));
    const [first, second] = own.length > 0 ? own : found;
    if (second)
      throw new InputError(
        `${path}: "${first}" and "${second}" could both be ${NAMES[field][0]}. Rename one.`,
      );
    if (first) column[field] = first;
    else if (REQUIRED.includes(field))
      throw new InputError(`${path}: there is no column ${NAMES[field][0]}. ${layout}`);
  }
  const others = table.columns.filter((name) =>
    fields.every((field) => columnsFor(field, [name]).length === 0),
  );
  if (!column.chosen && (column.model || others.length === 0))
    throw new InputError(`${path}: there is no column chosen. ${layout}`);

  return { table, column, others };
}
