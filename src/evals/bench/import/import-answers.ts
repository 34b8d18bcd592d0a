import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../core/input/errors.js";
import { objectSource } from "../../../core/input/source.js";
import { suggest } from "../../../core/input/suggest.js";
import { parseOptions, parseOrFail } from "../../../core/input/validate.js";
import { NO_USAGE } from "../../../core/transcript/usage.js";
import { startRun } from "../../../engine/life-cycle.js";
import type { Run } from "../../../engine/run.js";
import type { Answer } from "../../../questions/answer.js";
import { isScored } from "../../../questions/answer.js";
import { buildAnswer } from "../../../questions/ask-item.js";
import { storeBatches } from "../../../questions/asker.js";
import { chooseItems } from "../../../questions/files/choose-items.js";
import { type Item, keyOfItem } from "../../../questions/item.js";
import { type BenchSettingsInput, benchSettings } from "../../../questions/settings.js";
import { storeAnswers } from "../../../questions/stored-answers.js";
import { present } from "../../../render/blocks.js";
import { benchLifeCycle } from "../bench.js";
import type { PreparedBench } from "../prepare-bench.js";
import type { BenchSummary } from "../summary.js";
import { absentItems } from "./absent-items.js";
import { type Logged, readLogged } from "./read-logged.js";

export const importSettings = benchSettings.pick({
  model: true,
  condition: true,
  benchmark: true,
  subjects: true,
  limit: true,
  seed: true,
  prices: true,
});

export interface ImportAnswersOptions extends Pick<BenchSettingsInput, keyof typeof importSettings.shape> {
  /** Logs of Inspect or lm-evaluation-harness, and folders of them. */
  logs: string[];
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Makes a bench run of the answers in other tools' logs. `model` picks one of several, or names one that they don't. */
export function importAnswers(options: ImportAnswersOptions): Promise<BenchSummary> {
  return startRun({ ...benchLifeCycle, prepare: prepareImport, execute: storeImport }, options);
}

type ImportPlan = PreparedBench & { answers: Answer[] };

async function storeImport({ folder }: Run, { items, condition, answers }: ImportPlan): Promise<void> {
  storeBatches(folder, [{ items, condition }]);
  storeAnswers(folder, answers);
}

async function prepareImport({ logs, ...given }: ImportAnswersOptions): Promise<ImportPlan> {
  const choices = parseOptions(importSettings, given);
  if (!Array.isArray(logs) || logs.length === 0) throw new InputError("Name the logs to import.");
  const read = await readLogged(logs);
  const model = chooseModel(read.answers, choices.model);
  const all = read.answers
    .filter((one) => (one.model ?? model) === model)
    .map((one) => ({ ...one, item: { ...one.item, benchmark: choices.benchmark ?? one.item.benchmark } }));
  const epochs = all.reduce((most, { epoch }) => Math.max(most, epoch), 1);
  const absent = read.absent
    .filter((one) => (one.model ?? model) === model)
    .map((one) => ({ ...one, benchmark: choices.benchmark ?? one.benchmark }));
  const known = itemsIn(all);
  const unknown = absentItems(absent, known, all, epochs);
  // Nothing says which subject an absent sample is of.
  const subjects = choices.subjects && [
    ...choices.subjects,
    ...unknown.slice(0, 1).map((one) => one.subject),
  ];
  const items = chooseItems([...known, ...unknown], { ...choices, subjects });
  const byName = new Map(items.map((item) => [keyOfItem(item), item]));
  const answers = all.flatMap(({ item: logged, epoch, order, marked, usage, score }) => {
    const item = byName.get(keyOfItem(logged));
    if (!item) return [];
    const place = { model, condition: choices.condition, benchmark: item.benchmark, item: item.id, epoch };
    return { answer: { ...buildAnswer(place, item, order, marked), usage: usage ?? NO_USAGE }, score };
  });

  const differing = answers.filter(
    ({ answer, score }) => score !== null && (score === 1) !== (answer.outcome === "correct"),
  );
  const unscored = answers.filter(({ answer, score }) => score === 0 && !isScored(answer));
  const notes = present(
    ...read.notes,
    differing[0] &&
      `${differing.length} answers are marked otherwise than by the log's main scorer, such as ${differing[0].answer.item}.`,
    unscored[0] &&
      `The log counts as wrong ${unscored.length} answers that are refused, unreadable or errors here.`,
  );
  const manifest = {
    settings: parseOrFail(benchSettings, objectSource("the logs", { ...choices, model, epochs })),
    objects: { model: false },
    files: logs.map((path) => resolve(path)),
    imported: true,
    items: items.length,
    planned: absent.some(({ samples }) => samples > 0) ? items.length * epochs : answers.length,
    notes,
  };
  return {
    manifest,
    items,
    condition: { name: choices.condition },
    answers: answers.map(({ answer }) => answer),
  };
}

function chooseModel(answers: readonly Logged[], chosen: string | undefined): string {
  const models = [...new Set(answers.flatMap(({ model }) => model ?? []))];
  if (chosen !== undefined && models.length > 0 && !models.includes(chosen))
    throw new InputError(`The logs have no answers by "${chosen}". ${suggest(chosen, models)}`);
  if (chosen === undefined && models.length > 1)
    throw new InputError(
      `A run is of one model, and the logs have ${models.length}: ${models.join(", ")}. Choose with --model.`,
    );
  return chosen ?? models[0] ?? "unknown";
}

/** Each item once. */
function itemsIn(answers: Logged[]): Item[] {
  const items = new Map<string, Item>();
  const files = new Map<string, string>();
  for (const { item, epoch, file } of answers) {
    const name = keyOfItem(item);
    const what = `${item.benchmark} ${item.id}`;
    const earlier = files.get(`${epoch} ${name}`);
    if (earlier)
      throw new InputError(
        `${file}: ${what} is a duplicate: ${earlier} answers it too. Import each run on its own.`,
      );
    if (!isDeepStrictEqual(items.get(name)?.options ?? item.options, item.options))
      throw new InputError(`${file}: ${what} has other options in epoch ${epoch} than before.`);
    files.set(`${epoch} ${name}`, file);
    items.set(name, item);
  }
  return [...items.values()];
}
