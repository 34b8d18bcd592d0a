import { join } from "node:path";
import { untilStopped } from "../../../core/async/run-stopped.js";
import { messageOf } from "../../../core/input/errors.js";
import { connect } from "../../../core/models/connect.js";
import type { AiSdkModel } from "../../../core/models/model.js";
import { appendRecord } from "../../../core/store/json-lines.js";
import type { RunHooks } from "../../../engine/hooks.js";
import { gate } from "../gate/gate.js";
import { DECISIONS_FILE } from "../ledger/evidence.js";
import { addModel } from "../register/add.js";
import { askPlan } from "./ask-plan.js";
import type { Plan } from "./plan.js";
import type { StoredBraceRun } from "./stored-run.js";
import { type BraceRunSummary, summariseAsking, summariseBraceRun } from "./summary.js";

/** Asks what is left, then registers the checkpoint and gates it. */
export async function execute(
  stored: StoredBraceRun,
  plan: Plan,
  chosen: string | AiSdkModel,
  { signal, onProgress, onWarning, retryErrors }: RunHooks & { retryErrors?: boolean },
): Promise<BraceRunSummary> {
  const { folder, manifest } = stored;
  const { settings, candidate, records } = manifest;
  const place = { policy: manifest.policy.file, records };
  const { model, close } = await connect(chosen, settings, onWarning);
  const asker = {
    folder,
    model,
    label: settings.model ?? "",
    settings,
    signal,
    onProgress,
    onWarning,
    retryErrors,
  };
  const stopped = await untilStopped(() => askPlan(asker, plan, candidate.setup.system)).finally(close);
  if (stopped) return { ...summariseAsking(stored), stopped };
  // Only now, so that a mistyped model, which answers nothing, is not registered for good.
  const { name, setup, ...facts } = candidate;
  await addModel(name, { ...facts, ...setup, records });
  const result = await gate([folder, ...manifest.evidence], { ...place, candidate: name });
  try {
    appendRecord(join(folder, DECISIONS_FILE), result);
  } catch (error) {
    // The decision has taken effect, so it is reported all the same.
    onWarning?.(
      `${messageOf(error)}\nThe run has no copy of its decision. To read that: assayer brace report ${result.entry}`,
    );
  }
  return summariseBraceRun(stored, result);
}
