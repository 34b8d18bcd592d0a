import { parseOptions } from "../core/input/validate.js";
import { cannotResume, refuseChanges } from "../engine/changes.js";
import { startRun } from "../engine/life-cycle.js";
import type { LifeCycle } from "../engine/run-kind.js";
import { promptHash } from "../questions/prompt.js";
import { storeItems } from "../questions/store-plan.js";
import {
  ANSWERS_FILE,
  answerLog,
  PLAN_FILES,
  readAnswers,
  storeAnswers,
} from "../questions/stored-answers.js";
import { rejectUnusedOptions } from "./idle-settings.js";
import { Lab } from "./lab.js";
import { prepareStudy, type StudyChoices } from "./prepare-study.js";
import type { StudySettings } from "./settings.js";
import { readStudyItems, Sheet } from "./sheet.js";
import { type StudyManifest, studyManifest, summariseStudy } from "./stored-study.js";
import {
  buildCondition,
  type Findings,
  type Plan,
  type Study,
  type StudyOptions,
  type StudySummary,
} from "./study.js";

export interface StudyPlan<Settings> extends Pick<StudyChoices, "model"> {
  manifest: StudyManifest<Settings>;
  /** Of a new run. */
  plan?: Plan;
}

export function runStudy<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
  options: StudyOptions<object>,
): Promise<StudySummary<Kind> & Found> {
  return startRun(studyLifeCycle(study), options);
}

export function studyLifeCycle<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
): LifeCycle<StudyChoices, StudyPlan<Settings>, StudySummary<Kind> & Found> {
  return {
    name: study.kind as (StudySummary<Kind> & Found)["kind"],
    manifest: studyManifest(study.settings),
    prepare: async (choices) => ({ ...(await prepareStudy(study, choices)), model: choices.model }),
    // It needs no question file: the run holds its items.
    prepareAgain({ folder, manifest }, { model = manifest.settings.model, ...changes }) {
      const items = readStudyItems(folder);
      if (items.length !== manifest.items)
        throw cannotResume(folder, "its list of items is damaged or was never written in full");
      const sheet = new Sheet(manifest.model, items, readAnswers(folder), manifest.planned);
      if (study.lacksRecorded?.(sheet, manifest.settings))
        throw cannotResume(folder, `answers that it took from another run are missing from ${ANSWERS_FILE}`);
      refuseChanges(folder, [
        promptHash(items, buildCondition("", manifest.settings)) !== manifest.prompt &&
          "the wording of the prompt has changed",
      ]);
      rejectUnusedOptions(changes, manifest.settings);
      const settings = parseOptions(study.settings, { ...manifest.settings, ...changes });
      return { manifest: { ...manifest, settings }, model: model as StudyChoices["model"] };
    },
    async execute(run, { manifest, model, plan }) {
      if (plan) {
        // The items come last, so that a run which has them all has the rest.
        storeAnswers(run.folder, plan.recorded ?? []);
        storeItems(run.folder, plan.items);
      }
      await study.conduct(new Lab(run, manifest, model), manifest.settings);
    },
    logs: () => [answerLog],
    files: () => PLAN_FILES,
    summarise: (run) => summariseStudy(study, run),
    isFinished: ({ pending }, { folder, manifest }) =>
      pending === 0 && readStudyItems(folder).length === manifest.items,
  };
}
