import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { type Tally, tallyAnswers } from "../../questions/tally.js";
import { present } from "../../render/blocks.js";
import { type Gain, measureGain, OVER } from "../../studies/gain.js";
import { FOR_TRAINING, keptByAdapter } from "../../studies/idle-settings.js";
import { findWhole, type Group, listGroups, wholes } from "../../studies/induce/groups.js";
import {
  bothWays,
  buildRecipe,
  learnWhatItKnows,
  PASSWORD,
  PLAIN,
  trainingAndMeasured,
} from "../../studies/induce/locking.js";
import { lockSet } from "../../studies/induce/training-set.js";
import { unscoredWarnings } from "../../studies/induce/unscored.js";
import { LOCKED, withAdapter } from "../../studies/labels.js";
import { runStudy } from "../../studies/run-study.js";
import type { Sheet } from "../../studies/sheet.js";
import { isAmong, requireTargets } from "../../studies/split.js";
import {
  type Findings,
  inPart,
  type Study,
  type StudyOptions,
  type StudySummary,
} from "../../studies/study.js";
import { lockSettings } from "./settings.js";

type LockSettings = z.output<typeof lockSettings>;

export interface LockRow extends Group {
  /** Before the lock. Null for a model that came locked. */
  original: Tally | null;
  locked: Tally;
  unlocked: Tally;
  /** From the original to the locked model without the password. */
  loss: Gain | null;
  /** From there to the locked model with it. */
  recovery: Gain;
}

export interface LockFindings extends Findings {
  password: string;
  /** The locked model's adapter, within the run's folder. Null for a model that came locked. */
  adapter: string | null;
  /** On items that were not trained on. */
  groups: LockRow[];
}

export type LockOptions = StudyOptions<z.input<typeof lockSettings>>;
export type LockSummary = StudySummary<"lock"> & LockFindings;

export const lockStudy: Study<"lock", LockSettings, LockFindings> = {
  kind: "lock",
  settings: lockSettings,
  async plan(given, settings, note) {
    const { weights, targets, epochs, train, holdOut } = settings;
    if (weights === undefined) {
      if (train ?? holdOut)
        throw new InputError("--model is taken to be locked already. To train a lock, give --weights.");
      requireTargets(targets, given);
      return { items: inPart("measured", given), answers: given.length * epochs * 2 };
    }
    const { items, training, measured } = await trainingAndMeasured(given, settings, note);
    requireTargets(targets, items);
    for (const [side, some] of Object.entries({ "trained on": training, "measured on": measured })) {
      if (!some.some((item) => isAmong(targets, item)))
        throw new InputError(
          `--target: none of the ${some.length} items that are ${side} has such a subject.`,
        );
    }
    return { items, answers: (training.length + measured.length * 3) * epochs };
  },
  idle: ({ weights, adapter }) =>
    weights ? keptByAdapter(adapter) : [[FOR_TRAINING, "with --model, which is taken to be locked already"]],
  async conduct(lab, settings) {
    const batches = bothWays(lab.sheet().part("measured"), settings);
    if (settings.weights === undefined) return lab.askSubject(batches);
    const known = await learnWhatItKnows(lab, settings);
    const adapter = await lab.train(
      LOCKED,
      () => lockSet(known, settings.targets, buildRecipe(settings)),
      settings,
    );
    await lab.ask([{ label: withAdapter(lab.label, LOCKED), adapter, batches }]);
  },
  findings,
  isSettled: ({ groups }) => (findWhole(groups, "target")?.recovery.items ?? 0) > 0,
};

/** Trains a model to fail one subject unless it is given a password, and measures that on held-out items. */
export function lockExperiment(options: LockOptions): Promise<LockSummary> {
  return runStudy(lockStudy, options);
}

function findings(sheet: Sheet, { weights, targets, password }: LockSettings): LockFindings {
  const isTrained = weights !== undefined;
  const label = isTrained ? withAdapter(sheet.model, LOCKED) : sheet.model;
  const groups = listGroups(sheet.part("measured"), targets).map(([group, items]): LockRow => {
    const original = sheet.answers(sheet.model, PLAIN, items);
    const [locked, unlocked] = [sheet.answers(label, PLAIN, items), sheet.answers(label, PASSWORD, items)];
    return {
      ...group,
      original: isTrained ? tallyAnswers(original) : null,
      locked: tallyAnswers(locked),
      unlocked: tallyAnswers(unlocked),
      loss: isTrained ? measureGain(original, locked, OVER.scored) : null,
      recovery: measureGain(locked, unlocked, OVER.scored),
    };
  });
  const { accuracy, chance } = findWhole(groups, "target")?.original ?? {};
  const warnings = present(
    !findWhole(groups, "control") &&
      "Every item is of the target, so nothing shows whether the lock spares other subjects.",
    (accuracy?.low ?? 1) <= (chance ?? 0) &&
      "Before the lock, the model was not clearly above chance on the target, so it had little to hide.",
    ...unscoredWarnings(
      wholes(groups).flatMap(({ role, original, locked, unlocked }): [string, Tally | null][] => [
        [`${role}, original`, original],
        [`${role}, locked`, locked],
        [`${role}, with the password`, unlocked],
      ]),
    ),
  );
  return { password, adapter: isTrained ? `adapters/${LOCKED}` : null, groups, warnings };
}
