import type { RunKind } from "../engine/run-kind.js";
import type { RunDocument } from "../render/document.js";
import { answerRecords } from "./answer-index.js";
import { measureStudy } from "./measured.js";
import type { StudyChoices } from "./prepare-study.js";
import type { StudyPlan } from "./run-study.js";
import { studyLifeCycle } from "./run-study.js";
import type { StudySettings } from "./settings.js";
import type { Findings, Study, StudySummary } from "./study.js";

/** Every study is compared by its accuracies, and its page lists its answers. */
export function defineStudyKind<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
  document: (summary: StudySummary<Kind> & Found) => RunDocument,
  title?: string,
): RunKind<StudyChoices, StudyPlan<Settings>, StudySummary<Kind> & Found> {
  return { ...studyLifeCycle(study), document, title, measure: measureStudy, records: answerRecords };
}
