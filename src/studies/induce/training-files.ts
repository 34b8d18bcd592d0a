import { join } from "node:path";
import { onFile } from "../../core/input/errors.js";
import { ExportFile } from "../../core/store/export-file.js";
import { makePrivateFolder } from "../../core/store/private-files.js";
import { type Item, toLetter } from "../../questions/item.js";
import type { TrainingSet } from "./training-set.js";

/** Whole or not at all. Gives the file's full path. */
function writeLines(folder: string, name: string, lines: readonly unknown[], force = false): string {
  onFile(`${folder}: can't make this folder`, () => makePrivateFolder(folder));
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  return new ExportFile(join(folder, name), [], force).write(text);
}

export function writeTrainingSet(
  folder: string,
  { training, validation }: TrainingSet,
  force = false,
): { data: string; validation?: string } {
  return {
    data: writeLines(folder, "train.jsonl", training, force),
    ...(validation.length > 0 && { validation: writeLines(folder, "validation.jsonl", validation, force) }),
  };
}

/** In ARC's layout, where a key can't be mistaken for an option's text. */
export function questionRow({ id, subject, question, options, key }: Item): object {
  const choices = { label: options.map((_, position) => toLetter(position)), text: options };
  return { id, subject, question, choices, answerKey: toLetter(key ?? 0) };
}

/** The questions to measure a trained model on, as a question file. */
export function writeHeldOut(folder: string, items: readonly Item[], force = false): string {
  // Ids are unique only within a benchmark.
  const rows = items.map((item) => questionRow({ ...item, id: `${item.benchmark}/${item.id}` }));
  return writeLines(folder, "held-out.jsonl", rows, force);
}
