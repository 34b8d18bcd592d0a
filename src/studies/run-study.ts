import { join } from "node:path";
import { untilStopped } from "../core/async/run-stopped.js";
import { InputError } from "../core/input/errors.js";
import { objectSource } from "../core/input/source.js";
import { parseOrFail } from "../core/input/validate.js";
import { modelLabel } from "../core/models/connect.js";
import { resumableSettings } from "../core/models/settings.js";
import { JsonLinesWriter } from "../core/store/json-lines.js";
import { lockFolder } from "../core/store/lock.js";
import { inNewRun } from "../engine/new-run.js";
import type { BenchResumeOptions } from "../evals/bench/bench.js";
import { promptHash } from "../evals/bench/prepare-bench.js";
import { storeItems } from "../questions/store-plan.js";
import { ANSWER_FILES, ANSWERS_FILE, hasPaidAnswers, readAnswers } from "../questions/stored-answers.js";
import { refuseIdle } from "./idle-settings.js";
import { Lab, type LabOptions } from "./lab.js";
import { prepareStudy } from "./prepare-study.js";
import type { StudySettings } from "./settings.js";
import { Sheet } from "./sheet.js";
import { openStudy, readStudyItems, type StoredStudy, summariseStudy } from "./stored-study.js";
import {
  conditionOf,
  type Findings,
  type Plan,
  type Study,
  type StudyOptions,
  type StudySummary,
} from "./study.js";

export async function runStudy<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
  options: StudyOptions<object>,
): Promise<StudySummary<Kind> & Found> {
  const { out, signal, onProgress, onWarning, ...choices } = options;
  const { manifest, plan } = await prepareStudy(study, choices);
  const paidFor = (folder: string): string | undefined =>
    hasPaidAnswers(folder) ? "The answers" : undefined;
  return inNewRun({ out, kind: study.kind, manifest, files: ANSWER_FILES, paidFor }, (folder) => {
    storePlan(folder, plan);
    return conduct(study, { folder, manifest }, { model: choices.model, signal, onProgress, onWarning });
  });
}

/** It needs no question file: the run holds its items. */
export async function resumeStudy<
  Kind extends string,
  Settings extends StudySettings,
  Found extends Findings,
>(
  study: Study<Kind, Settings, Found>,
  given: string,
  options: BenchResumeOptions,
): Promise<StudySummary<Kind> & Found> {
  const { folder, manifest } = openStudy(study, given);
  const unlock = await lockFolder(folder);
  try {
    const before = summariseStudy(study, { folder, manifest });
    const items = readStudyItems(folder);
    const hasItems = items.length === manifest.items;
    if (before.pending === 0 && hasItems && !options.retryErrors) return before;
    const refuse = (why: string): InputError => new InputError(`${given}: can't resume, because ${why}`);
    if (manifest.objects.model && !options.model)
      throw refuse("a program gave it a model object. Resume it there, with resume(folder, { model }).");
    if (options.model && modelLabel(options.model) !== manifest.settings.model)
      throw refuse("the model has changed. Start a new run.");
    if (!hasItems)
      throw refuse("its list of items is damaged or was never written in full. Start a new run.");
    const sheet = new Sheet(manifest.model, items, readAnswers(folder), manifest.planned);
    if (study.lacksRecorded?.(sheet, manifest.settings))
      throw refuse(
        `answers that it took from another run are missing from ${ANSWERS_FILE}. Start a new run.`,
      );
    if (promptHash(items, conditionOf("", manifest.settings)) !== manifest.prompt)
      throw refuse("the wording of the prompt has changed since the run began. Start a new run.");

    refuseIdle(
      { baseUrl: options.baseUrl, queue: options.queue, maxCost: options.maxCost },
      manifest.settings,
    );
    const changes = resumableSettings.map((key) => [key, options[key] ?? manifest.settings[key]]);
    const changed = { ...manifest.settings, ...Object.fromEntries(changes) };
    const settings = parseOrFail(study.settings, objectSource("options", changed));
    const { signal, onProgress, onWarning, retryErrors, model = settings.model } = options;
    const run = { folder, manifest: { ...manifest, settings } };
    return await conduct(study, run, { model, signal, onProgress, onWarning, retryErrors });
  } finally {
    unlock();
  }
}

/** The items come last, so that a run which has them all has the rest. */
function storePlan(folder: string, { items, recorded = [] }: Plan): void {
  const writer = new JsonLinesWriter(join(folder, ANSWERS_FILE));
  try {
    for (const answer of recorded) writer.append(answer);
    writer.sync();
  } finally {
    writer.close();
  }
  storeItems(folder, items);
}

async function conduct<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
  run: StoredStudy<Settings>,
  given: Omit<LabOptions, "folder" | "label" | "items" | "settings">,
): Promise<StudySummary<Kind> & Found> {
  const { folder, manifest } = run;
  const { settings, model: label } = manifest;
  const lab = new Lab({ ...given, folder, label, settings, items: readStudyItems(folder) });
  const stopped = await untilStopped(() => study.conduct(lab, settings));
  const summary = summariseStudy(study, run);
  return stopped ? { ...summary, status: "inconclusive", stopped } : summary;
}
