import { causalSettings } from "../core/models/settings.js";
import type { MeasuredRun } from "../core/stats/measured-run.js";
import { measureAccuracies } from "../questions/measured.js";
import { hashItems, readAnswers } from "../questions/stored-answers.js";
import type { StudySettings } from "./settings.js";
import { type Mark, Sheet } from "./sheet.js";
import type { StoredStudy } from "./stored-study.js";

/** The accuracy under each condition, named so that studies of two models line up. */
export function measureStudy({ folder, manifest }: StoredStudy<StudySettings>): MeasuredRun {
  const { marks, pending } = new Sheet(manifest.model, [], readAnswers(folder), manifest.planned);
  const nameOf = ({ model, condition }: Mark): string => {
    const role = `${model}+`.startsWith(`${manifest.model}+`)
      ? model.slice(manifest.model.length + 1)
      : model;
    return [role, condition].filter(Boolean).join(", ");
  };
  return {
    run: folder,
    label: manifest.model,
    nouns: { group: "item", item: "item" },
    isFinished: pending === 0,
    settings: causalSettings(manifest.settings),
    versions: hashItems(folder),
    measures: measureAccuracies(marks, nameOf),
  };
}
