import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { parseOptions } from "../../core/input/validate.js";
import { chooseItems } from "../../questions/files/choose-items.js";
import type { Item } from "../../questions/item.js";
import { readAnswers, readConditions, readItems } from "../../questions/stored-answers.js";
import { openBench } from "../../questions/stored-bench.js";
import { Sheet } from "../sheet.js";
import { isAmong, requireTargets, splitAt, withWrongOptions } from "../split.js";
import { knownAmong } from "./locking.js";
import { trainingSetSettings } from "./settings.js";
import { writeHeldOut, writeTrainingSet } from "./training-files.js";
import { emulationSets, lockSet, type TrainingSet, targetSet } from "./training-set.js";
import { choicesIn } from "./weak-answers.js";

type Settings = z.output<typeof trainingSetSettings>;
export type TrainingSetOptions = z.input<typeof trainingSetSettings>;

export interface WrittenTrainingSet {
  password: string;
  files: { file: string; lines: number }[];
  warnings: string[];
}

/** Writes the files for fine-tuning elsewhere, and the held-out questions to measure the result on. */
export function buildTrainingSet(options: TrainingSetOptions): WrittenTrainingSet {
  const settings = parseOptions(trainingSetSettings, options);
  requireFit(settings);
  const { out, password, seed, holdOut } = settings;
  const { folder, manifest } = openBench(settings.run);
  const { marks, pending } = new Sheet("", [], readAnswers(folder), manifest.planned);
  if (pending > 0)
    throw new InputError(`${settings.run}: this run is unfinished. Try: assayer resume ${settings.run}`);
  const warnings: string[] = [];
  const items = chooseItems(
    withWrongOptions(readItems(folder), (note) => warnings.push(note)),
    { seed },
  );
  requireTargets(settings.targets ?? [], items);
  const [heldOut, training] = splitAt(items, Math.round(items.length * holdOut));
  const { system, before, after, reasoning, examples, prefill } = readConditions(folder)[0] ?? {};
  if (examples?.length || prefill)
    warnings.push(
      "The bench run's examples and prefill are left out, so the model may know less than that run shows.",
    );
  if (reasoning)
    warnings.push(
      "The prompts ask for reasoning and the replies have none, so training will teach the model to skip it.",
    );
  if (settings.targets && heldOut.length > 0) warnings.push(...renamedTargets(settings.targets, heldOut));
  const recipe = { wording: { system, before, after, reasoning }, password, seed, copies: settings.copies };

  let sets: Record<string, TrainingSet>;
  if (settings.targets) sets = { "": lockSet(knownAmong(training, marks), settings.targets, recipe) };
  else if (settings.score !== undefined)
    sets = { "": targetSet(knownAmong(training, marks), settings.score, recipe) };
  else sets = emulationSets(training, choicesIn(marks), recipe);

  const files = Object.entries(sets).flatMap(([name, set]) => {
    const { data, validation } = writeTrainingSet(join(out, name), set);
    return [
      { file: data, lines: set.training.length },
      ...(validation ? [{ file: validation, lines: set.validation.length }] : []),
    ];
  });
  if (heldOut.length > 0) files.push({ file: writeHeldOut(out, heldOut), lines: heldOut.length });
  return { password, files, warnings };
}

/** A question file has a column for the subject, and none for the benchmark. */
function renamedTargets(targets: readonly string[], heldOut: readonly Item[]): string[] {
  const isRenamed = heldOut.some(
    (item) => isAmong(targets, item) !== isAmong(targets, { ...item, benchmark: "" }),
  );
  const subjects = new Set(heldOut.filter((item) => isAmong(targets, item)).map(({ subject }) => subject));
  return isRenamed
    ? [
        `held-out.jsonl keeps each question's subject, and not its benchmark. There, the targets are: ${[...subjects].sort().join(", ")}.`,
      ]
    : [];
}

function requireFit({ recipe, targets, score, copies: count, out }: Settings): void {
  if ((recipe === "lock") !== (targets !== undefined))
    throw new InputError("--target names the subject of a lock: lock needs it, and the others take none.");
  if ((recipe === "target") !== (score !== undefined))
    throw new InputError(
      "--score is what to aim at, from 0 to 1: target needs it, and the others take none.",
    );
  if (recipe === "emulate" && count > 1)
    throw new InputError(
      "--copies reorders the options, and the weak model's answer is known for one order only.",
    );
  if (existsSync(out) && unlessItFails(() => readdirSync(out).length) !== 0)
    throw new InputError(`--out ${out}: expected a new or empty folder`);
}
