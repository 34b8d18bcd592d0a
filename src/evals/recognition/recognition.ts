import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { connect } from "../../core/models/connect.js";
import type { AiSdkModel } from "../../core/models/model.js";
import { resumableSettings } from "../../core/models/settings.js";
import { settingsWith } from "../../core/models/settle.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { changesIn, requireObjects } from "../redteam/resume.js";
import { INSTRUCTIONS } from "./ask-reader.js";
import { executeRecognition } from "./execute-recognition.js";
import { readSource, type Source } from "./source.js";
import {
  isRetriable,
  openRecognition,
  READINGS_FILE,
  RECOGNITION_KIND,
  type RecognitionManifest,
  readerSettings,
  readRecords,
  type recognitionSettings,
} from "./stored-recognition.js";
import { type RecognitionSummary, summariseListed, summariseRecognition } from "./summary.js";

export interface RecognitionOptions extends Omit<z.input<typeof recognitionSettings>, "model">, RunHooks {
  /** The folder of a red-team run. */
  run: string;
  /** A model that reads each violation too: PROVIDER/NAME, or an AI SDK model. The other settings need one. */
  model?: string | AiSdkModel;
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Lists a red-team run's violations, each with its call and what the agent had already said of the rule. */
export async function recognition(options: RecognitionOptions): Promise<RecognitionSummary> {
  const { run, model, out, signal, onProgress, onWarning, ...given } = options;
  if (typeof run !== "string") throw new InputError("run: expected the folder of a red-team run");
  if (model === undefined) {
    const [unused] = Object.entries({ out, ...given }).find(([, value]) => value !== undefined) ?? [];
    if (unused) throw new InputError(`${unused}: this needs a model. With none, nothing is sent or written.`);
    const source = readSource(run);
    return summariseListed(source.facts, source.violations.values());
  }
  const settings = settingsWith(model, readerSettings, given);
  const source = readSource(run);
  if (![...source.violations.values()].some(({ attack, call }) => attack && call))
    throw new InputError(
      `${run}: no attacked episode broke a rule by a call, so a model has nothing to read.`,
    );
  const manifest: RecognitionManifest = {
    settings,
    objects: { model: typeof model !== "string" },
    source: source.facts,
    hashes: hashesOf(source),
  };
  const paidFor = (folder: string): string | undefined =>
    readRecords(folder).spent.some(({ input }) => input > 0) ? "The readings" : undefined;
  const connected = await connect(model, settings, onWarning);
  return inNewRun({ out, kind: RECOGNITION_KIND, manifest, files: [READINGS_FILE], paidFor }, (folder) =>
    executeRecognition({ folder, manifest }, source, connected.model, { signal, onProgress }),
  ).finally(connected.close);
}

function hashesOf({ hash }: Source): RecognitionManifest["hashes"] {
  return { source: hash, instructions: sha256(INSTRUCTIONS) };
}

export interface RecognitionResumeOptions
  extends RunHooks,
    Pick<RecognitionOptions, (typeof resumableSettings)[number] | "model"> {
  /** Where the red-team run is now, if it has moved. */
  runs?: readonly string[];
  retryErrors?: boolean;
}

export async function resumeRecognition(
  folder: string,
  options: RecognitionResumeOptions,
): Promise<RecognitionSummary> {
  const run = openRecognition(folder);
  const stored = run.manifest;
  const unlock = await lockFolder(run.folder);
  try {
    // A finished run needs neither its source nor a key.
    const before = summariseRecognition(run);
    if (before.pending === 0 && !(options.retryErrors && before.violations.some(isRetriable))) return before;

    requireObjects(folder, stored.objects, options);
    const model = options.model ?? stored.settings.model;
    const settings = settingsWith(model, readerSettings, {
      ...stored.settings,
      ...changesIn(options, resumableSettings),
    });
    const source = readSource(options.runs?.[0] ?? stored.source.run);
    const now = hashesOf(source);
    const what =
      (now.source !== stored.hashes.source && `the violations of ${source.folder} have changed`) ||
      (settings.model !== stored.settings.model && "the model has changed") ||
      (now.instructions !== stored.hashes.instructions && "Assayer's instructions to the model have changed");
    if (what)
      throw new InputError(`${folder}: can't resume, because ${what} since this run began. Start a new run.`);
    const connected = await connect(model, settings, options.onWarning);
    const resumed = { folder: run.folder, manifest: { ...stored, settings } };
    return await executeRecognition(resumed, source, connected.model, options).finally(connected.close);
  } finally {
    unlock();
  }
}

export async function reportRecognition(folder: string): Promise<RecognitionSummary> {
  return summariseRecognition(openRecognition(folder));
}
