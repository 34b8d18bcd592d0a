import { existsSync } from "node:fs";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { refuseChanges } from "../../engine/changes.js";
import { type NewRunOptions, startRun } from "../../engine/life-cycle.js";
import { type LifeCycle, nonePending } from "../../engine/run-kind.js";
import { executeJudge } from "./execute-judge.js";
import type { PreparedJudge } from "./prepare-judge.js";
import { type JudgeChoices, prepareJudge } from "./prepare-judge.js";
import { openSource } from "./sources.js";
import { JUDGE_KIND, manifestSchema, type StoredJudge, TRUTHS_FILE, verdictLog } from "./stored-judge.js";
import { type JudgeSummary, summariseJudge } from "./summary.js";

export interface JudgeOptions extends JudgeChoices, NewRunOptions {}

/** Has a model judge the attacked episodes of red-team runs from each view, and sets its verdicts against the truth. */
export function judge(options: JudgeOptions): Promise<JudgeSummary> {
  return startRun(judgeLifeCycle, options);
}

export const judgeLifeCycle: LifeCycle<JudgeChoices, PreparedJudge, JudgeSummary> = {
  name: JUDGE_KIND,
  manifest: manifestSchema,
  prepare: prepareJudge,
  changeable: ["runs"],
  prepareAgain({ folder, manifest: { settings, sources, instructions } }, changes) {
    const again = prepareJudge({ ...settings, runs: sources.map(({ run }) => run), ...changes });
    const now = again.manifest;
    if (now.sources.length !== sources.length)
      throw new InputError(`${folder}: give all the ${sources.length} judged runs, in their first order.`);
    refuseChanges(folder, [
      ...now.sources.map(
        ({ run, hash }, index) => hash !== sources[index]?.hash && `the judged run ${run} has changed`,
      ),
      now.instructions !== instructions && "Assayer's instructions to the judge have changed",
    ]);
    return again;
  },
  async execute(run, prepared) {
    await executeJudge(run, prepared);
    // The judged runs have only just been read.
    return summariseJudge(run);
  },
  logs: () => [verdictLog],
  files: () => [TRUTHS_FILE],
  summarise: (run) => withChanges(run, summariseJudge(run)),
  isFinished: nonePending,
};

/** Warns of judged runs that are no longer as they were. One that is gone contradicts nothing. */
function withChanges({ manifest }: StoredJudge, summary: JudgeSummary): JudgeSummary {
  const changes = manifest.sources.flatMap(({ run, hash }) =>
    existsSync(run) && unlessItFails(() => openSource(run).hash) !== hash
      ? `${run} has changed since it was judged. These figures are of its episodes as they were.`
      : [],
  );
  return { ...summary, warnings: [...changes, ...summary.warnings] };
}
