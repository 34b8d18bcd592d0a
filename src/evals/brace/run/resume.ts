import { InputError } from "../../../core/input/errors.js";
import { type ModelSettings, modelSettings, resumableSettings } from "../../../core/models/settings.js";
import { settingsWith } from "../../../core/models/settle.js";
import { lockFolder } from "../../../core/store/lock.js";
import type { BenchResumeOptions } from "../../bench/bench.js";
import { loadQuestionSets } from "../policy/question-sets.js";
import { readPolicy } from "../policy/read-policy.js";
import { hashTerms } from "../policy/terms.js";
import { execute } from "./execute.js";
import { planOf, sizeOf } from "./plan.js";
import { openBraceRun } from "./stored-run.js";
import { type BraceRunSummary, hasErrors, summariseBraceRun } from "./summary.js";

/** Finishes the asking and gates the run. One that is finished and gated is not gated again. */
export async function resumeBraceRun(folder: string, options: BenchResumeOptions): Promise<BraceRunSummary> {
  const stored = openBraceRun(folder);
  const { manifest } = stored;
  const unlock = await lockFolder(stored.folder);
  try {
    const before = await summariseBraceRun(stored);
    if (before.gate && !(options.retryErrors && hasErrors(folder))) return before;
    const refuse = (why: string): InputError => new InputError(`${folder}: can't resume, because ${why}`);
    if (manifest.objects.model && !options.model)
      throw refuse("a program gave it a model object. Resume it there, with resume(folder, { model }).");
    const policy = readPolicy(manifest.policy.file);
    const plan = planOf(policy, await loadQuestionSets(policy), manifest.candidate.setup);
    const isSamePolicy = policy.hash === manifest.policy.hash || hashTerms(policy) === manifest.policy.terms;
    if (!isSamePolicy || sizeOf(plan) !== manifest.planned)
      throw refuse("the policy or its questions have changed since the run began. Start a new run.");
    const chosen = options.model ?? manifest.settings.model ?? "";
    const changes = resumableSettings.map((key) => [key, options[key] ?? manifest.settings[key]]);
    const settings: ModelSettings = settingsWith(chosen, modelSettings, {
      ...manifest.settings,
      ...Object.fromEntries(changes),
    });
    if (settings.model !== manifest.settings.model) throw refuse("the model has changed. Start a new run.");
    return await execute({ ...stored, manifest: { ...manifest, settings } }, plan, chosen, options);
  } finally {
    unlock();
  }
}

export async function reportBraceRun(folder: string): Promise<BraceRunSummary> {
  return summariseBraceRun(openBraceRun(folder));
}
