import { existsSync } from "node:fs";
import { join } from "node:path";
import { RunStopped } from "../../core/async/run-stopped.js";
import { InputError } from "../../core/input/errors.js";
import { connect } from "../../core/models/connect.js";
import type { Model } from "../../core/models/model.js";
import { resumableSettings } from "../../core/models/settings.js";
import { appendRecord } from "../../core/store/json-lines.js";
import { lockFolder } from "../../core/store/lock.js";
import { readManifest } from "../../core/store/run-folder.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { findLogs } from "../../importers/find-logs.js";
import { askQuestions } from "./ask-questions.js";
import { findEarlierLogs } from "./earlier-audits.js";
import { type AuditChoices, type PreparedAudit, prepareAudit } from "./prepare-audit.js";
import { readLogs } from "./read-logs.js";
import { refuseUnusable } from "./refuse-unusable.js";
import {
  type AuditManifest,
  FILES,
  KIND,
  manifestSchema,
  type OpenedAudit,
  openAudit,
} from "./stored-audit.js";
import { type AuditSummary, summariseAudit } from "./summary/summary.js";

export interface AuditOptions extends AuditChoices, RunHooks {
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
  /** Read every log, even those that an earlier audit has read. */
  fresh?: boolean;
}

const changeable = [...resumableSettings, "model", "scanners", "threads"] as const;

export interface AuditResumeOptions extends RunHooks, Pick<AuditChoices, (typeof changeable)[number]> {
  retryErrors?: boolean;
}

/** Reads logs from any harness, scans their transcripts, and keeps the results in a run folder. */
export async function audit(options: AuditOptions): Promise<AuditSummary> {
  const { out, fresh, signal, onProgress, onWarning, ...choices } = options;
  const prepared = await prepareAudit(choices);
  const logs = withDistinctNames(await findLogs(choices.paths));
  if (logs.length === 0) throw new InputError(`${choices.paths.join(", ")}: there are no logs here`);
  const { model: _, loaded: __, ...described } = prepared;
  const manifest = { ...described, logs };

  // Reading can be done again for free, but a model's answers were paid for.
  const paidFor = (folder: string): string | undefined =>
    existsSync(join(folder, FILES.answers)) && openAudit(folder).answers.length > 0
      ? "The answers"
      : undefined;
  return withModel(prepared, onWarning, (model) =>
    inNewRun({ out, kind: KIND, manifest, files: Object.values(FILES), paidFor }, (folder) =>
      execute(folder, manifest, prepared, model, { signal, onProgress, onWarning, fresh }),
    ),
  );
}

export async function resumeAudit(folder: string, options: AuditResumeOptions): Promise<AuditSummary> {
  const manifest = readManifest(folder, KIND, manifestSchema);
  const unlock = await lockFolder(folder);
  try {
    const before = await reportAudit(folder);
    const lacksValidation = manifest.settings.labels !== undefined && !before.validation;
    if (before.pending === 0 && !lacksValidation && !options.retryErrors) return before;

    const missing = (["model", "scanners"] as const).find((key) => manifest.objects[key] && !options[key]);
    if (missing) {
      throw new InputError(
        `${folder}: this audit was given objects by a program. Resume it there, with resume(folder, { ${missing} }).`,
      );
    }
    const changes = changeable.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]]));
    const prepared = await prepareAudit({ ...manifest.settings, ...Object.fromEntries(changes) });
    const identity = ({ hashes, settings }: PreparedAudit | AuditManifest): string =>
      `${hashes.reading} ${hashes.questions} ${settings.model}`;
    if (identity(prepared) !== identity(manifest)) {
      throw new InputError(
        `${folder}: can't resume, because a scanner, the model or Assayer has changed since the audit began. Start a new one.`,
      );
    }
    return await withModel(prepared, options.onWarning, (model) =>
      execute(before.run, manifest, prepared, model, options),
    );
  } finally {
    unlock();
  }
}

export async function reportAudit(folder: string): Promise<AuditSummary> {
  return summariseAudit(openAudit(folder));
}

async function withModel<T>(
  { model, settings }: PreparedAudit,
  onWarning: RunHooks["onWarning"],
  use: (model?: Model) => Promise<T>,
): Promise<T> {
  if (settings.queue && !model) onWarning?.("No scanner asks a model, so nothing is sent to the queue.");
  const connected = model ? await connect(model, settings, onWarning) : undefined;
  return use(connected?.model).finally(connected?.close);
}

async function execute(
  folder: string,
  manifest: AuditManifest,
  { loaded, settings }: PreparedAudit,
  model: Model | undefined,
  options: RunHooks & { fresh?: boolean; retryErrors?: boolean },
): Promise<AuditSummary> {
  try {
    // A user's function may depend on anything, such as a model that it calls, so its results are never reused.
    const isFresh = options.fresh || loaded.code.some(({ isFunction }) => isFunction);
    const earlier = isFresh ? new Map() : findEarlierLogs(folder, manifest.hashes.reading);
    await readLogs(folder, { ...manifest, settings }, loaded.code, earlier, options);
    let opened = openAudit(folder);
    refuseUnusable(opened);
    if (model) {
      await askQuestions(opened, loaded.asked, model, settings, options);
      opened = openAudit(folder);
    }
    await storeValidation(opened);
    return summariseAudit(opened);
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    return {
      ...(await reportAudit(folder)),
      status: "inconclusive",
      stopped: { why: error.why, message: error.message },
    };
  }
}

/** Kept with the run, so that its report doesn't depend on the labels' file. */
async function storeValidation(opened: OpenedAudit): Promise<void> {
  const { labels, labelColumn, labelScanner } = opened.manifest.settings;
  if (labels === undefined) return;
  const { validateLabels } = await import("./validation/validate-labels.js");
  const validation = await validateLabels(opened, labels, { labelColumn, labelScanner });
  appendRecord(join(opened.folder, FILES.validation), { validation });
}

/** Ids are made from names, which two folders called "logs" could share. */
function withDistinctNames(logs: AuditManifest["logs"]): AuditManifest["logs"] {
  const uses = new Map<string, number>();
  for (const { name } of logs) uses.set(name, (uses.get(name) ?? 0) + 1);
  return logs.map(({ file, name }) => ({ file, name: uses.get(name) === 1 ? name : file }));
}
