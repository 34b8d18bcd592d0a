import type { AiSdkModel } from "../../core/models/model.js";
import { pickReplySettings } from "../../core/models/settings.js";
import { settingsAgain } from "../../core/models/settle.js";
import { answerCache } from "../../core/store/answer-cache.js";
import { cannotResume, refuseChanges } from "../../engine/changes.js";
import { type NewRunOptions, startRun } from "../../engine/life-cycle.js";
import { type LifeCycle, nonePending } from "../../engine/run-kind.js";
import { askAll, storeBatches, tryLogprobs } from "../../questions/asker.js";
import { promptHash } from "../../questions/prompt.js";
import { benchSettings } from "../../questions/settings.js";
import { answerLog, PLAN_FILES, readConditions, readItems } from "../../questions/stored-answers.js";
import { BENCH_KIND, manifestSchema } from "../../questions/stored-bench.js";
import { type BenchChoices, type PreparedBench, prepareBench } from "./prepare-bench.js";
import { type BenchSummary, summariseBench } from "./summary.js";

export interface BenchOptions extends BenchChoices, NewRunOptions {}

/** Asks a model multiple-choice and short-answer questions. */
export function bench(options: BenchOptions): Promise<BenchSummary> {
  return startRun(benchLifeCycle, options);
}

type BenchPlan = PreparedBench & { model: string | AiSdkModel };

export const benchLifeCycle: LifeCycle<BenchChoices, BenchPlan, BenchSummary> = {
  name: BENCH_KIND,
  manifest: manifestSchema,
  prepare: async (choices) => ({ ...(await prepareBench(choices)), model: choices.model }),
  // It needs no question file: the run holds its items.
  prepareAgain({ folder, manifest }, changes) {
    if (manifest.imported)
      throw cannotResume(folder, "its answers were imported, and no model is known to ask");
    const { model, settings } = settingsAgain(benchSettings, manifest.settings, changes);
    const [items, [condition]] = [readItems(folder), readConditions(folder)];
    if (!condition || items.length !== manifest.items)
      throw cannotResume(
        folder,
        "its list of items or its condition is damaged or was never written in full",
      );
    refuseChanges(folder, [
      promptHash(items, condition) !== manifest.prompt && "the wording of the prompt has changed",
    ]);
    return { manifest: { ...manifest, settings }, items, condition, model };
  },
  async execute(run, { manifest: { settings, planned }, items, condition, model }) {
    const cache = settings.cache
      ? answerCache({ ...pickReplySettings(settings), seed: settings.seed }, run.options.onWarning)
      : undefined;
    const asker = {
      run,
      model: await run.model(model, settings),
      label: settings.model ?? "",
      planned,
      cache,
    };
    const batch = { condition, items, epochs: settings.epochs };
    // A run that is stopped during the trial request can still be resumed.
    if (condition.logprobs) storeBatches(run.folder, [batch]);
    await tryLogprobs(asker, batch);
    await askAll(asker, [batch]);
  },
  logs: () => [answerLog],
  files: () => PLAN_FILES,
  summarise: summariseBench,
  isFinished: nonePending,
};
