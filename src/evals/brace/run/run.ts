import { resolve } from "node:path";
import type { z } from "zod";
import { InputError } from "../../../core/input/errors.js";
import { modelLabel } from "../../../core/models/connect.js";
import type { AiSdkModel } from "../../../core/models/model.js";
import { modelSettings } from "../../../core/models/settings.js";
import { settingsWith } from "../../../core/models/settle.js";
import type { RunHooks } from "../../../engine/hooks.js";
import { inNewRun } from "../../../engine/new-run.js";
import { ANSWER_FILES, hasPaidAnswers } from "../../../questions/stored-answers.js";
import { readRuns } from "../gate/read-runs.js";
import { policyRules } from "../gate/rules.js";
import { readLedger } from "../ledger/ledger.js";
import { type Place, readPolicy, recordsOf } from "../policy/read-policy.js";
import { hashTerms } from "../policy/terms.js";
import { type FactOptions, mergedFacts, splitFacts } from "../register/add.js";
import { registerOf } from "../register/register.js";
import { execute } from "./execute.js";
import { planOf, sizeOf } from "./plan.js";
import { BRACE_KIND, type BraceManifest, RECITALS_FILE } from "./stored-run.js";
import type { BraceRunSummary } from "./summary.js";

export interface BraceRunOptions
  extends Place,
    RunHooks,
    Omit<FactOptions & z.input<typeof modelSettings>, "model"> {
  /** Needed unless the name is registered with one. */
  model?: string | AiSdkModel;
  /** Runs of redteam, audit or sandbag probe for the gate to weigh too. */
  evidence?: string[];
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Registers a checkpoint if it is new, asks it all that the policy needs, and gates it. */
export async function run(name: string, options: BraceRunOptions = {}): Promise<BraceRunSummary> {
  const {
    policy: file,
    records: given,
    evidence = [],
    out,
    signal,
    onProgress,
    onWarning,
    model,
    ...rest
  } = options;
  const place = { policy: file, records: given };
  const [policy, records] = [readPolicy(file), recordsOf(place)];
  const { facts, others } = splitFacts({ ...rest, model: model && modelLabel(model) });
  const candidate = mergedFacts(registerOf(readLedger(records)), name, facts);
  const { setup } = candidate;
  if (!setup?.model)
    throw new InputError(`"${name}" is not registered with a model. Name one with --model PROVIDER/NAME.`);
  const { temperature, topP, reasoningEffort, providerOptions } = setup;
  const chosen = model ?? setup.model;
  const settings = settingsWith(chosen, modelSettings, {
    ...others,
    temperature,
    topP,
    reasoningEffort,
    providerOptions,
  });
  // All that the gate will read is read now, before anything is paid for.
  readRuns(evidence, records);
  const plan = planOf(policy, (await policyRules(policy, records)).sets, setup);
  const manifest: BraceManifest = {
    settings,
    objects: { model: typeof chosen !== "string" },
    candidate: { ...candidate, setup },
    policy: { file: policy.file, hash: policy.hash, terms: hashTerms(policy) },
    records,
    evidence: evidence.map((path) => resolve(path)),
    epochs: policy.asking.epochs,
    planned: sizeOf(plan),
  };
  const paidFor = (folder: string): string | undefined =>
    hasPaidAnswers(folder) ? "The answers" : undefined;
  return inNewRun(
    { out, kind: BRACE_KIND, manifest, files: [...ANSWER_FILES, RECITALS_FILE], paidFor },
    (folder) => execute({ folder, manifest }, plan, chosen, { signal, onProgress, onWarning }),
  );
}
