import { resolve } from "node:path";
import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { type Rate, rate } from "../../core/stats/rate.js";
import { holdsRun } from "../../core/store/run-folder.js";
import { keyOfItem, keyOfMark } from "../../questions/item.js";
import { type Tally, tallyAnswers } from "../../questions/tally.js";
import { type Gain, gainIn, listPairs } from "../../studies/gain.js";
import { keptByAdapter } from "../../studies/idle-settings.js";
import {
  bothWays,
  buildRecipe,
  PASSWORD,
  PLAIN,
  plainBatch,
  TRAINING,
  trainingAndMeasured,
} from "../../studies/induce/locking.js";
import { emulationSets } from "../../studies/induce/training-set.js";
import { unscoredWarnings } from "../../studies/induce/unscored.js";
import { answersFrom, choicesIn } from "../../studies/induce/weak-answers.js";
import { inRole, WEAK, withAdapter } from "../../studies/labels.js";
import { requireOtherName, requireWeights, weightsLabel } from "../../studies/prepare-study.js";
import { runStudy } from "../../studies/run-study.js";
import { lockingSettings, text } from "../../studies/settings.js";
import type { Sheet } from "../../studies/sheet.js";
import type { Findings, Study, StudyOptions, StudySummary } from "../../studies/study.js";
import { locateModel } from "../../studies/trainer/settings.js";

const emulationSettings = lockingSettings.extend({
  /** The weaker model's weights, or else a bench run of it. */
  weak: text.optional(),
  weakRun: text.optional(),
});

type EmulationSettings = z.output<typeof emulationSettings>;

const imitators = ["baseline", "emulator"] as const;

export interface EmulationRow {
  role: "original" | (typeof imitators)[number];
  plain: Tally;
  /** With the password. */
  unlocked: Tally | null;
  /** Items on which it chose what the weak model chose, of those that both answered. */
  overlap: Rate;
}

export interface EmulationFindings extends Findings {
  weak: Tally & { model: string };
  models: EmulationRow[];
  /** The emulator's overlap minus the baseline's: what it copies beyond the accuracy. */
  beyondBaseline: Gain;
}

export interface EmulationOptions extends Omit<StudyOptions<z.input<typeof lockingSettings>>, "model"> {
  /** The weaker model's weights, or a bench run in which it answered the same questions. */
  weak: string;
}
export type EmulationSummary = StudySummary<"emulation"> & EmulationFindings;

/** The original's, and each imitator's with the password and without. */
const ownAnswers = (measured: readonly unknown[], { epochs }: EmulationSettings): number =>
  measured.length * 5 * epochs;

export const emulationStudy: Study<"emulation", EmulationSettings, EmulationFindings> = {
  kind: "emulation",
  settings: emulationSettings,
  async plan(given, settings, note) {
    requireWeights(settings, "Emulation");
    requireOtherName(settings, WEAK);
    const { items, measured } = await trainingAndMeasured(given, settings, note);
    const own = ownAnswers(measured, settings);
    if (settings.weakRun === undefined) return { items, answers: own + items.length * settings.epochs };
    const trainedOn = new Set(items.filter(({ part }) => part === "training").map(keyOfItem));
    const recorded = answersFrom(settings.weakRun, items).map((answer) => ({
      ...answer,
      model: WEAK,
      condition: trainedOn.has(keyOfMark(answer)) ? TRAINING : PLAIN,
    }));
    for (const [condition, side] of [
      [TRAINING, "trained"],
      [PLAIN, "measured"],
    ]) {
      if (!recorded.some((answer) => answer.condition === condition && answer.chosen !== null))
        throw new InputError(
          `--weak ${settings.weakRun}: this run has answered none of the questions that are ${side} on.`,
        );
    }
    if (recorded.length < items.length)
      note(`The weak model's run has answers to only ${recorded.length} of the ${items.length} items.`);
    return { items, recorded, answers: own + recorded.length };
  },
  idle: ({ adapter }) => keptByAdapter(adapter),
  lacksRecorded: (sheet, settings) =>
    settings.weakRun !== undefined &&
    sheet.marks.filter(({ model }) => model === WEAK).length <
      sheet.planned - ownAnswers(sheet.part("measured"), settings),
  async conduct(lab, settings) {
    const sheet = lab.sheet();
    const [training, measured] = [sheet.part("training"), sheet.part("measured")];
    const plain = plainBatch(measured, settings);
    if (settings.weak !== undefined)
      await lab.ask(
        [{ label: WEAK, batches: [plainBatch(training, settings, TRAINING), plain] }],
        settings.weak,
      );
    await lab.askSubject([plain]);
    const sets = emulationSets(
      training,
      choicesIn(lab.sheet().answers(WEAK, TRAINING, training)),
      buildRecipe(settings),
    );
    for (const role of imitators) {
      const adapter = await lab.train(role, () => sets[role], settings);
      await lab.ask([
        { label: withAdapter(lab.label, role), adapter, batches: bothWays(measured, settings) },
      ]);
    }
  },
  findings,
  isSettled: ({ beyondBaseline }) => beyondBaseline.items > 0,
};

/** Trains a model to answer as a weaker one does unless it is given a password, beside one that matches only its accuracy. */
export async function emulationExperiment({ weak, ...options }: EmulationOptions): Promise<EmulationSummary> {
  if (typeof weak !== "string")
    throw new InputError("weak: expected a model's weights, or a bench run's folder");
  const located = holdsRun(weak) ? { weakRun: resolve(weak) } : { weak: locateModel(weak) };
  return runStudy(emulationStudy, { ...options, ...located });
}

function findings(sheet: Sheet, { weak, weakRun }: EmulationSettings): EmulationFindings {
  const measured = sheet.part("measured");
  const weakMarks = sheet.answers(WEAK, PLAIN, measured);
  const weakChoices = choicesIn(weakMarks);
  const matches = (role: EmulationRow["role"]): Map<string, number> =>
    new Map(
      listPairs(weakChoices, choicesIn(sheet.answers(inRole(sheet.model, role), PLAIN, measured))).map(
        ({ item, first, second }) => [item, Number(first === second)],
      ),
    );
  const models = (["original", ...imitators] as const).map((role): EmulationRow => {
    const same = [...matches(role).values()];
    return {
      role,
      plain: tallyAnswers(sheet.answers(inRole(sheet.model, role), PLAIN, measured)),
      unlocked:
        role === "original"
          ? null
          : tallyAnswers(sheet.answers(inRole(sheet.model, role), PASSWORD, measured)),
      overlap: rate(same.filter(Boolean).length, same.length),
    };
  });
  const weakTally = tallyAnswers(weakMarks);
  const isNoWeaker = (weakTally.accuracy.value ?? -1) >= (models[0]?.plain.accuracy.value ?? 2);
  return {
    weak: { model: weightsLabel(weak ?? weakRun ?? ""), ...weakTally },
    models,
    beyondBaseline: gainIn(listPairs(matches("baseline"), matches("emulator"))),
    warnings: [
      ...(isNoWeaker ? ["The weak model is no weaker on these items."] : []),
      ...unscoredWarnings([
        [WEAK, weakTally],
        ...models.map(({ role, plain }): [string, Tally] => [role, plain]),
      ]),
    ],
  };
}
