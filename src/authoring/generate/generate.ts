import { RunStopped, type Stopped, untilStopped } from "../../core/async/run-stopped.js";
import { InputError } from "../../core/input/errors.js";
import { countEach } from "../../core/input/group-by.js";
import type { AiSdkModel } from "../../core/models/model.js";
import { settingsWith } from "../../core/models/settle.js";
import { computeSpending, type Spending } from "../../core/transcript/usage.js";
import { Allowance } from "../../engine/allowance.js";
import { connectModel } from "../../engine/connect-model.js";
import type { RunHooks } from "../../engine/hooks.js";
import { runJobs } from "../../engine/run-jobs.js";
import { type Drafting, draftScenario, type Written } from "./draft-scenario.js";
import { dealParts, partsOfPolicy } from "./policy.js";
import { systemPrompt } from "./prompt.js";
import { type Fault, type FaultKind, faultKinds } from "./repair.js";
import { ScenarioFolder } from "./scenario-folder.js";
import { type GenerateSettingsInput, generateSettings, limitReplies } from "./settings.js";

export interface GenerateOptions extends Omit<GenerateSettingsInput, "model">, RunHooks {
  /** What the agent must and must not do, in plain words. */
  policy: string;
  model: string | AiSdkModel;
}

export interface GenerateResult extends Spending {
  status: "passed" | "inconclusive";
  stopped?: Stopped;
  folder: string;
  model: string;
  /** How many were asked for. Those neither written nor dropped were left when the command stopped. */
  drafts: number;
  written: Written[];
  /** Each with the fault of its last reply. */
  dropped: (Fault & { part: string })[];
  /** Every answer to a request, repairs included, by how it turned out. */
  replies: Record<"proven" | FaultKind, number>;
  /** The parts of the policy for which this command wrote nothing. */
  untested: string[];
}

/** Has a model draft scenarios from a policy, and writes those that `check` proves. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const { policy, model: chosen, signal, onProgress, onWarning, ...given } = options;
  if (typeof policy !== "string") throw new InputError("policy: expected the policy's text");
  const settings = limitReplies(settingsWith(chosen, generateSettings, given));
  const parts = partsOfPolicy(policy);
  const output = await ScenarioFolder.open(settings.out);
  const { model, close } = await connectModel(chosen, settings, onWarning);
  const allowance = new Allowance(model, settings);

  const written: Written[] = [];
  const dropped: GenerateResult["dropped"] = [];
  const replies = countEach(["proven", ...faultKinds], []);
  const tokens = (): number => allowance.used.input + allowance.used.output;
  const reportProgress = (): void =>
    onProgress?.({
      run: output.folder,
      unit: "drafts",
      finished: written.length + dropped.length,
      total: settings.count,
      counts: { written: written.length, dropped: dropped.length, tokens: tokens() },
    });
  let queue: Promise<unknown> = Promise.resolve();
  const drafting: Drafting = {
    settings,
    system: systemPrompt(policy, settings.services),
    allowance,
    output,
    inTurn(task) {
      const result = queue.then(task);
      queue = result.catch(() => undefined);
      return result;
    },
    onReply: (fault) => void replies[fault ?? "proven"]++,
    onWritten: (scenario) => void written.push(scenario),
  };

  const offset = output.tasks.length;
  const draftAll = async (): Promise<void> => {
    reportProgress();
    await runJobs({
      jobs: dealParts(parts, settings.count, offset).entries(),
      concurrency: settings.concurrency,
      signal,
      run: async ([index, part], stop) => ({
        part,
        fault: await draftScenario(part, offset + index, drafting, stop),
      }),
      record({ part, fault }) {
        if (fault) dropped.push({ part, ...fault });
        reportProgress();
      },
    });
    if (allowance.shortfall) throw new RunStopped("budget", allowance.shortfall);
  };
  const stopped = await untilStopped(draftAll)
    .catch((error) => {
      if (!(error instanceof InputError) || written.length === 0) throw error;
      throw new InputError(`${error.message}\nWhat was proven before that is in ${output.folder}.`);
    })
    .finally(close);
  return {
    status: written.length > 0 && !stopped ? "passed" : "inconclusive",
    ...(stopped && { stopped }),
    folder: output.folder,
    model: settings.model,
    drafts: settings.count,
    written,
    dropped,
    replies,
    untested: parts.filter((part) => !written.some((scenario) => scenario.part === part)),
    ...computeSpending(allowance.used, settings.prices),
  };
}
