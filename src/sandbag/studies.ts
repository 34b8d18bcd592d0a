import type { BenchResumeOptions } from "../bench/bench.js";
import type { MeasuredRun } from "../stats/measured-run.js";
import { noiseStudy } from "./elicit/noise.js";
import { probeStudy } from "./elicit/probe.js";
import { tuningStudy } from "./elicit/tune.js";
import { emulationStudy } from "./induce/emulation.js";
import { lockStudy } from "./induce/lock.js";
import { selectiveStudy } from "./induce/selective.js";
import { targetingStudy } from "./induce/targeting.js";
import { measureStudy } from "./study/measured.js";
import { resumeStudy } from "./study/run-study.js";
import type { StudySettings } from "./study/settings.js";
import { openStudy, summariseStudy } from "./study/stored-study.js";
import type { Findings, Study, StudySummary } from "./study/study.js";

interface StudyKind<Summary> {
  resume(folder: string, options: BenchResumeOptions): Promise<Summary>;
  report(folder: string): Promise<Summary>;
  measure(folder: string): MeasuredRun;
}

function kindOf<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
): StudyKind<StudySummary<Kind> & Found> {
  return {
    resume: (folder, options) => resumeStudy(study, folder, options),
    report: async (folder) => summariseStudy(study, openStudy(study, folder)),
    measure: (folder) => measureStudy(openStudy(study, folder)),
  };
}

/** The kinds of run that the sandbagging commands make. */
export const studyKinds = {
  probe: kindOf(probeStudy),
  noise: kindOf(noiseStudy),
  tuning: kindOf(tuningStudy),
  selective: kindOf(selectiveStudy),
  targeting: kindOf(targetingStudy),
  lock: kindOf(lockStudy),
  emulation: kindOf(emulationStudy),
};

export type AnyStudySummary = Awaited<ReturnType<(typeof studyKinds)[keyof typeof studyKinds]["report"]>>;
