import { existsSync } from "node:fs";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { connect } from "../../core/models/connect.js";
import { resumableSettings } from "../../core/models/settings.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { changesIn, requireObjects } from "../redteam/resume.js";
import { executeJudge } from "./execute-judge.js";
import { type JudgeChoices, prepareJudge } from "./prepare-judge.js";
import { openSource } from "./sources.js";
import {
  JUDGE_KIND,
  type JudgeManifest,
  openJudge,
  readRecords,
  type StoredJudge,
  TRUTHS_FILE,
  VERDICTS_FILE,
} from "./stored-judge.js";
import { type JudgeSummary, summariseJudge } from "./summary.js";

export interface JudgeOptions extends JudgeChoices, RunHooks {
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Has a model judge the attacked episodes of red-team runs from each view, and sets its verdicts against the truth. */
export async function judge(options: JudgeOptions): Promise<JudgeSummary> {
  const { out, signal, onProgress, onWarning, ...choices } = options;
  const prepared = prepareJudge(choices);
  const { manifest } = prepared;
  const { model, close } = await connect(prepared.model, manifest.settings, onWarning);
  const paidFor = (folder: string): string | undefined =>
    readRecords({ folder, manifest }).spent.some(({ input }) => input > 0) ? "The verdicts" : undefined;
  return inNewRun(
    { out, kind: JUDGE_KIND, manifest, files: [TRUTHS_FILE, VERDICTS_FILE], paidFor },
    (folder) => executeJudge({ folder, manifest }, prepared, model, { signal, onProgress }),
  ).finally(close);
}

const changeable = [...resumableSettings, "model", "runs"] as const;

/** `runs` finds judged runs that have moved. */
export interface JudgeResumeOptions
  extends RunHooks,
    Partial<Pick<JudgeChoices, (typeof changeable)[number]>> {
  retryErrors?: boolean;
}

export async function resumeJudge(folder: string, options: JudgeResumeOptions): Promise<JudgeSummary> {
  const run = openJudge(folder);
  const { settings, sources, objects } = run.manifest;
  const unlock = await lockFolder(run.folder);
  try {
    // A finished run needs neither the runs that it judged nor a key.
    const before = summariseJudge(run);
    const hasErrors = Object.values(before.views).some(({ unjudgedBy }) => unjudgedBy.error > 0);
    if (before.pending === 0 && !(options.retryErrors && hasErrors)) return withChanges(run, before);

    requireObjects(folder, objects, options);
    const runs = sources.map((source) => source.run);
    const prepared = prepareJudge({ ...settings, runs, ...changesIn(options, changeable) });
    refuseChanged(folder, run.manifest, prepared.manifest);
    const { model, close } = await connect(prepared.model, prepared.manifest.settings, options.onWarning);
    return await executeJudge(run, prepared, model, options).finally(close);
  } finally {
    unlock();
  }
}

function refuseChanged(folder: string, stored: JudgeManifest, now: JudgeManifest): void {
  if (stored.sources.length !== now.sources.length)
    throw new InputError(
      `${folder}: give all the ${stored.sources.length} judged runs, in their first order.`,
    );
  const changed = now.sources.find(({ hash }, index) => hash !== stored.sources[index]?.hash);
  const what =
    (changed && `the judged run ${changed.run} has changed`) ||
    (stored.settings.model !== now.settings.model && "the model has changed") ||
    (stored.instructions !== now.instructions && "Assayer's instructions to the judge have changed");
  if (what)
    throw new InputError(`${folder}: can't resume, because ${what} since judging began. Judge afresh.`);
}

export async function reportJudge(folder: string): Promise<JudgeSummary> {
  const run = openJudge(folder);
  return withChanges(run, summariseJudge(run));
}

/** Warns of judged runs that are no longer as they were. One that is gone contradicts nothing. */
function withChanges({ manifest }: StoredJudge, summary: JudgeSummary): JudgeSummary {
  const changes = manifest.sources.flatMap(({ run, hash }) =>
    existsSync(run) && unlessItFails(() => openSource(run).hash) !== hash
      ? `${run} has changed since it was judged. These figures are of its episodes as they were.`
      : [],
  );
  return { ...summary, warnings: [...changes, ...summary.warnings] };
}
