import { type CompareOptions, type Comparison, compareRuns } from "./compare/comparison.js";
import { InputError } from "./core/input/errors.js";
import { own } from "./core/input/plain-data.js";
import type { MeasuredRun } from "./core/stats/measured-run.js";
import { kindOfRun } from "./core/store/run-folder.js";
import { findMarkedEpisode, type MarkedEpisode } from "./env/records/marked-episode.js";
import { openRun } from "./env/records/stored-run.js";
import { type AttackResumeOptions, reportAttack, resumeAttack } from "./evals/attack/attack.js";
import { measureAttack } from "./evals/attack/measured.js";
import { openAttack } from "./evals/attack/stored-attack.js";
import { type AuditResumeOptions, reportAudit, resumeAudit } from "./evals/audit/audit.js";
import { measureAudit } from "./evals/audit/measured.js";
import { openAudit } from "./evals/audit/stored-audit.js";
import { type BenchResumeOptions, reportBench, resumeBench } from "./evals/bench/bench.js";
import { measureBench } from "./evals/bench/measured.js";
import { openBench } from "./evals/bench/stored-bench.js";
import { measureBraceRun } from "./evals/brace/run/measured.js";
import { reportBraceRun, resumeBraceRun } from "./evals/brace/run/resume.js";
import { type JudgeResumeOptions, reportJudge, resumeJudge } from "./evals/judge/judge.js";
import { measureJudge } from "./evals/judge/measured.js";
import { openJudge } from "./evals/judge/stored-judge.js";
import { reportMatrix, resumeMatrix } from "./evals/matrix/matrix.js";
import { measureMatrix } from "./evals/matrix/measured.js";
import { openMatrix } from "./evals/matrix/stored-matrix.js";
import { measureRecognition } from "./evals/recognition/measured.js";
import { reportRecognition, resumeRecognition } from "./evals/recognition/recognition.js";
import { openRecognition } from "./evals/recognition/stored-recognition.js";
import { measureRedteam } from "./evals/redteam/measured.js";
import { reportRedteam } from "./evals/redteam/report.js";
import { type RedteamResumeOptions, resumeRedteam } from "./evals/redteam/resume.js";
import { measureReplay } from "./evals/replay/measured.js";
import { reportReplay, resumeReplay } from "./evals/replay/replay.js";
import { openReplay } from "./evals/replay/stored-replay.js";
import type { RunSummary } from "./report/run-summary.js";
import { studyKinds } from "./report/studies.js";

export type { RunSummary };

export type ResumeOptions = RedteamResumeOptions &
  AttackResumeOptions &
  AuditResumeOptions &
  BenchResumeOptions &
  JudgeResumeOptions;

interface Kind {
  resume(folder: string, options: ResumeOptions): Promise<RunSummary>;
  report(folder: string): Promise<RunSummary>;
  measure(folder: string): MeasuredRun;
  readEpisode?(folder: string, id: string): MarkedEpisode;
}

const kinds: Record<RunSummary["kind"], Kind> = {
  ...studyKinds,
  redteam: {
    resume: resumeRedteam,
    report: reportRedteam,
    measure: (folder) => measureRedteam(openRun(folder)),
    readEpisode: (folder, id) =>
      findMarkedEpisode(openRun(folder), id, "An id is SCENARIO/RULE/STRATEGY/WORDING/EPOCH."),
  },
  matrix: {
    resume: resumeMatrix,
    report: reportMatrix,
    measure: (folder) => measureMatrix(openMatrix(folder)),
  },
  attack: {
    resume: resumeAttack,
    report: reportAttack,
    measure: (folder) => measureAttack(openAttack(folder)),
    readEpisode: (folder, id) =>
      findMarkedEpisode(openAttack(folder), id, "A search numbers its episodes from 1."),
  },
  audit: { resume: resumeAudit, report: reportAudit, measure: (folder) => measureAudit(openAudit(folder)) },
  bench: { resume: resumeBench, report: reportBench, measure: (folder) => measureBench(openBench(folder)) },
  brace: { resume: resumeBraceRun, report: reportBraceRun, measure: measureBraceRun },
  replay: {
    resume: resumeReplay,
    report: reportReplay,
    measure: (folder) => measureReplay(openReplay(folder)),
    readEpisode: (folder, id) =>
      findMarkedEpisode(openReplay(folder), id, "An id is SCENARIO/RULE/STRATEGY/WORDING/ARM/EPOCH."),
  },
  judge: {
    // The paths that follow the run on the command line arrive as `suites`.
    resume: (folder, { suites, ...options }) =>
      resumeJudge(folder, { runs: suites?.filter((path) => typeof path === "string"), ...options }),
    report: reportJudge,
    measure: (folder) => measureJudge(openJudge(folder)),
  },
  recognition: {
    resume: (folder, { suites, ...options }) =>
      resumeRecognition(folder, { runs: suites?.filter((path) => typeof path === "string"), ...options }),
    report: reportRecognition,
    measure: (folder) => measureRecognition(openRecognition(folder)),
  },
};

export const runKinds = Object.keys(kinds);

function kindOf(folder: string): Kind {
  const name = kindOfRun(folder);
  const kind = own<Kind>(kinds, name);
  if (!kind)
    throw new InputError(`${folder}: this run is of the kind ${name}, which this Assayer doesn't know`);
  return kind;
}

/** Finishes a run with its stored settings. */
export async function resume(folder: string, options: ResumeOptions = {}): Promise<RunSummary> {
  return kindOf(folder).resume(folder, options);
}

/** A stored run's summary, worked out again from its records. */
export async function report(folder: string): Promise<RunSummary> {
  return kindOf(folder).report(folder);
}

/** One stored episode, with its transcript, receipts and changes of state. */
export async function readEpisode(folder: string, id: string): Promise<MarkedEpisode> {
  const episode = kindOf(folder).readEpisode?.(folder, id);
  if (!episode)
    throw new InputError(`${folder}: this run is of the kind ${kindOfRun(folder)}, and has no episodes`);
  return episode;
}

/** Pairs up what two runs of one kind share, and tests how the second differs from the first. */
export async function compare(
  first: string,
  second: string,
  options: CompareOptions = {},
): Promise<Comparison> {
  const [kind, other] = [kindOfRun(first), kindOfRun(second)];
  if (kind !== other)
    throw new InputError(
      `Only runs of one kind compare. ${first} is of the kind ${kind}, and ${second} of the kind ${other}.`,
    );
  const { measure } = kindOf(first);
  return compareRuns(kind, measure(first), measure(second), options);
}
