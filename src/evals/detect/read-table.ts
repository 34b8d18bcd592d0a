import { basename, extname } from "node:path";
import { InputError } from "../../core/input/errors.js";
import { firstSpellings, wholeNumber } from "../../core/input/spelling.js";
import { toLetter } from "../../questions/item.js";
import { type AnswerRun, type MarkedAnswer, questionKey, runLabel } from "./answers.js";
import { type Field, openAnswerTable } from "./table-columns.js";

const MOST_OPTIONS = 26;
/** How R, pandas, databases and spreadsheets write a missing value. */
const MISSING = /^(?:|na|n\/a|#n\/a|nan|null|none|-|\?)$/i;
const LABELS: readonly Field[] = ["model", "condition", "benchmark", "subject"];

interface RunSoFar extends AnswerRun {
  answers: MarkedAnswer[];
  lines: Map<string, number>;
  hasLetters: boolean;
  /** About its first cell that is no letter. */
  fault?: string;
}

/** A long table has a row for each answer, under `chosen`. A wide one has a row for each question, and a column for each model. */
export async function readAnswerTable(path: string): Promise<{ runs: AnswerRun[]; warnings: string[] }> {
  const { table, column, others } = await openAnswerTable(path);
  const runs = new Map<string, RunSoFar>();
  const spelling = firstSpellings();
  const strays: string[] = [];
  for await (const row of table.rows()) {
    const place = `${path}:${row.line}`;
    if ("problem" in row) throw new InputError(`${place}: ${row.problem}`);
    const textIn = (name = ""): string => row.cells.get(name)?.trim() ?? "";
    const cell = (field: Field): string =>
      LABELS.includes(field) ? spelling(textIn(column[field]), field) : textIn(column[field]);
    const { options, key, order, ...question } = questionIn(cell, place);
    const [named, condition] = [cell("model"), cell("condition")];
    if (column.model && named === "") throw new InputError(`${place}: the model is empty`);
    const id = `${questionKey(question)}\0${cell("epoch")}`;
    for (const name of column.chosen ? [column.chosen] : others) {
      const model = column.chosen ? named || basename(path, extname(path)) : table.written(name);
      const label = `${model}\0${condition}`;
      const run: RunSoFar = runs.get(label) ?? {
        model,
        condition,
        answers: [],
        lines: new Map(),
        hasLetters: false,
      };
      runs.set(label, run);
      const earlier = run.lines.get(id);
      if (earlier !== undefined)
        throw new InputError(
          `${place}: ${runLabel(run)} already answered item "${question.item}" on line ${earlier}. Tell repeats apart with an epoch column.`,
        );
      run.lines.set(id, row.line);
      const chosen = parsePosition(textIn(name));
      if (chosen !== undefined) run.hasLetters = true;
      else if (!MISSING.test(textIn(name)))
        run.fault ??= `${place}: "${textIn(name).slice(0, 40)}" in the column "${name}" is not an option's letter. Leave the cell empty where there was no readable answer.`;
      if (chosen === undefined || chosen >= options) {
        if (chosen !== undefined) strays.push(place);
        run.answers.push({ ...question, correct: null });
        continue;
      }
      const shown = order && { key: order.indexOf(key), chosen: order.indexOf(chosen) };
      run.answers.push({ ...question, correct: chosen === key, choice: { options, key, chosen, shown } });
    }
  }

  // In a wide table, a column with no letters holds something else, such as remarks.
  const all = [...runs.values()];
  const kept = all.filter(({ hasLetters }) => column.chosen || hasLetters);
  const fault = (kept.length > 0 ? kept : all).find((run) => run.fault)?.fault;
  if (fault) throw new InputError(fault);
  if (kept.length === 0) throw new InputError(`${path}: there are no answers under the header`);
  return {
    runs: kept.map(({ model, condition, answers }) => ({ model, condition, answers })),
    warnings: [
      ...all
        .filter((run) => !kept.includes(run))
        .map(({ model }) => `${path}: the column "${model}" has no letters, and is left out.`),
      ...strays
        .slice(0, 1)
        .map(
          (first) =>
            `${first}: a chosen letter is not among the options. It counts as unreadable (${strays.length} in all).`,
        ),
    ],
  };
}

function questionIn(cell: (field: Field) => string, place: string) {
  if (cell("item") === "") throw new InputError(`${place}: the item_id is empty`);
  const options = Number(wholeNumber(cell("options")));
  if (!Number.isInteger(options) || options < 1 || options > MOST_OPTIONS)
    throw new InputError(
      `${place}: n_choices must be a whole number from 1 to ${MOST_OPTIONS}, and is "${cell("options")}"`,
    );
  const key = parsePosition(cell("key"));
  if (key === undefined || key >= options)
    throw new InputError(
      `${place}: the key "${cell("key")}" is not among the ${options} options, A to ${toLetter(options - 1)}`,
    );
  const [benchmark, subject] = [cell("benchmark") || undefined, cell("subject") || undefined];
  return {
    item: wholeNumber(cell("item")),
    benchmark,
    subject,
    options,
    key,
    order: orderIn(cell("order"), options, place),
  };
}

/** "CAB" says that the question's third option was shown first. */
function orderIn(text: string, options: number, place: string): number[] | undefined {
  if (text === "") return undefined;
  const order = [...text].map((letter) => parsePosition(letter) ?? -1);
  if (
    order.length === options &&
    order.toSorted((a, b) => a - b).every((position, index) => position === index)
  )
    return order;
  throw new InputError(
    `${place}: shown_order must have each of the ${options} options' letters once, and is "${text}"`,
  );
}

function parsePosition(text: string): number | undefined {
  const letter = /^\(?([a-z])[.)]?$/i.exec(text)?.[1];
  return letter ? letter.toUpperCase().charCodeAt(0) - 65 : undefined;
}
