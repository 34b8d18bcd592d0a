import { untilStopped } from "../../core/async/run-stopped.js";
import { InputError } from "../../core/input/errors.js";
import { connect } from "../../core/models/connect.js";
import type { AiSdkModel, Model } from "../../core/models/model.js";
import { resumableSettings } from "../../core/models/settings.js";
import { settingsWith } from "../../core/models/settle.js";
import { answerCache } from "../../core/store/answer-cache.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { requireLogprobs } from "../../questions/ask-item.js";
import { askAll } from "../../questions/asker.js";
import { storeConditions, storeItems } from "../../questions/store-plan.js";
import { ANSWER_FILES, hasPaidAnswers, readConditions, readItems } from "../../questions/stored-answers.js";
import { type BenchChoices, type PreparedBench, prepareBench, promptHash } from "./prepare-bench.js";
import { benchSettings } from "./settings.js";
import { BENCH_KIND, openBench, type StoredBench } from "./stored-bench.js";
import { type BenchSummary, summariseBench } from "./summary.js";

export interface BenchOptions extends BenchChoices, RunHooks {
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Asks a model multiple-choice and short-answer questions. */
export async function bench(options: BenchOptions): Promise<BenchSummary> {
  const { out, signal, onProgress, onWarning, ...choices } = options;
  const prepared = await prepareBench(choices);
  const { manifest } = prepared;
  const { model, close } = await connect(choices.model, manifest.settings, onWarning);
  const paidFor = (folder: string): string | undefined =>
    hasPaidAnswers(folder) ? "The answers" : undefined;
  return inNewRun({ out, kind: BENCH_KIND, manifest, files: ANSWER_FILES, paidFor }, (folder) =>
    execute({ folder, manifest }, prepared, model, { signal, onProgress, onWarning }),
  ).finally(close);
}

export interface BenchResumeOptions
  extends RunHooks,
    Partial<Pick<BenchChoices, (typeof resumableSettings)[number]>> {
  model?: string | AiSdkModel;
  retryErrors?: boolean;
}

/** It needs no question file: the run holds its items. */
export async function resumeBench(folder: string, options: BenchResumeOptions): Promise<BenchSummary> {
  const run = openBench(folder);
  const { manifest } = run;
  const unlock = await lockFolder(run.folder);
  try {
    const before = summariseBench(run);
    if (before.pending === 0 && !(options.retryErrors && before.outcomes.error > 0)) return before;
    const refuse = (why: string): InputError => new InputError(`${folder}: can't resume, because ${why}`);
    if (manifest.imported)
      throw refuse("its answers were imported, and no model is known to ask. Import them again.");
    if (manifest.objects.model && !options.model)
      throw refuse("a program gave it a model object. Resume it there, with resume(folder, { model }).");

    const chosen = options.model ?? manifest.settings.model ?? "";
    const changes = resumableSettings.map((key) => [key, options[key] ?? manifest.settings[key]]);
    const settings = settingsWith(chosen, benchSettings, {
      ...manifest.settings,
      ...Object.fromEntries(changes),
    });
    if (settings.model !== manifest.settings.model) throw refuse("the model has changed. Start a new run.");
    const [items, [condition]] = [readItems(run.folder), readConditions(run.folder)];
    if (!condition || items.length !== manifest.items)
      throw refuse(
        "its list of items or its condition is damaged or was never written in full. Start a new run.",
      );
    if (promptHash(items, condition) !== manifest.prompt)
      throw refuse("the wording of the prompt has changed since the run began. Start a new run.");

    const { model, close } = await connect(chosen, settings, options.onWarning);
    return await execute(
      run,
      { manifest: { ...manifest, settings }, items, condition },
      model,
      options,
    ).finally(close);
  } finally {
    unlock();
  }
}

export async function reportBench(folder: string): Promise<BenchSummary> {
  return summariseBench(openBench(folder));
}

async function execute(
  run: StoredBench,
  { manifest: { settings }, items, condition }: PreparedBench,
  model: Model,
  { signal, onProgress, onWarning, retryErrors }: RunHooks & { retryErrors?: boolean },
): Promise<BenchSummary> {
  const {
    model: label = "",
    baseUrl,
    api,
    temperature,
    topP,
    maxTokens,
    reasoningEffort,
    providerOptions,
  } = settings;
  const asking = {
    label,
    baseUrl,
    api,
    temperature,
    topP,
    maxTokens,
    reasoningEffort,
    providerOptions,
    seed: settings.seed,
  };
  const cache = settings.cache ? answerCache(asking, onWarning) : undefined;
  const asker = { folder: run.folder, model, label, settings, cache, signal, onProgress, retryErrors };
  const stopped = await untilStopped(async () => {
    if (condition.logprobs && items[0]) {
      // A run that is stopped during the trial request can still be resumed.
      storeItems(run.folder, items);
      storeConditions(run.folder, [condition]);
      await requireLogprobs(asker, items[0], condition);
    }
    await askAll(asker, [{ condition, items, epochs: settings.epochs }]);
  });
  const summary = summariseBench(run);
  return stopped ? { ...summary, status: "inconclusive", stopped } : summary;
}
