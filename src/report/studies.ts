import type { MeasuredRun } from "../core/stats/measured-run.js";
import type { BenchResumeOptions } from "../evals/bench/bench.js";
import { emulationStudy } from "../evals/emulation/emulation.js";
import { lockStudy } from "../evals/lock/lock.js";
import { noiseStudy } from "../evals/noise/noise.js";
import { probeStudy } from "../evals/probe/probe.js";
import { selectiveStudy } from "../evals/selective/selective.js";
import { targetingStudy } from "../evals/targeting/targeting.js";
import { tuningStudy } from "../evals/tuning/tuning.js";
import { measureStudy } from "../studies/measured.js";
import { resumeStudy } from "../studies/run-study.js";
import type { StudySettings } from "../studies/settings.js";
import { openStudy, summariseStudy } from "../studies/stored-study.js";
import type { Findings, Study, StudySummary } from "../studies/study.js";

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
