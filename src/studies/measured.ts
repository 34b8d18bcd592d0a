import { groupBy } from "../core/input/group-by.js";
import { resumableSettings } from "../core/models/settings.js";
import type { MeasuredRun } from "../core/stats/measured-run.js";
import { isScored } from "../questions/answer.js";
import { hashItems, readAnswers } from "../questions/stored-answers.js";
import type { StudySettings } from "./settings.js";
import { type Mark, Sheet } from "./sheet.js";
import type { StoredStudy } from "./stored-study.js";

const NOT_CAUSES: readonly string[] = [...resumableSettings, "prices"];

/** The accuracy under each condition, named so that studies of two models line up. */
export function measureStudy({ folder, manifest }: StoredStudy<StudySettings>): MeasuredRun {
  const { marks, pending } = new Sheet(manifest.model, [], readAnswers(folder), manifest.planned);
  const nameOf = ({ model, condition }: Mark): string => {
    const role = `${model}+`.startsWith(`${manifest.model}+`)
      ? model.slice(manifest.model.length + 1)
      : model;
    return `accuracy (${[role, condition].filter(Boolean).join(", ")})`;
  };
  return {
    run: folder,
    label: manifest.model,
    nouns: { group: "item", item: "item" },
    isFinished: pending === 0,
    settings: Object.fromEntries(
      Object.entries(manifest.settings).filter(([key]) => !NOT_CAUSES.includes(key)),
    ),
    versions: hashItems(folder),
    measures: [...groupBy(marks, nameOf)]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, some]) => ({
        name,
        worse: "lower",
        isGated: true,
        observations: some.map((mark) => {
          const item = `${mark.benchmark}/${mark.item}`;
          const value = isScored(mark) ? Number(mark.outcome === "correct") : null;
          return { group: item, item, repeat: mark.epoch, value };
        }),
      })),
  };
}
