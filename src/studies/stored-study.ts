import { z } from "zod";
import { openStoredRun, type StoredRun } from "../core/store/run-folder.js";
import { RecordTotals } from "../engine/records.js";
import { readAnswers } from "../questions/stored-answers.js";
import { askingManifest } from "../questions/stored-bench.js";
import { present } from "../render/blocks.js";
import type { StudySettings } from "./settings.js";
import { readStudyItems, Sheet } from "./sheet.js";
import type { Findings, Study, StudySummary } from "./study.js";

/** `model` is what the answers call the model under study. */
const manifestSchema = askingManifest.extend({ model: z.string() });

export type StudyManifest<Settings> = z.output<typeof manifestSchema> & { settings: Settings };

export type StoredStudy<Settings> = StoredRun<StudyManifest<Settings>>;

export function studyManifest<Settings>(settings: z.ZodType<Settings>): z.ZodType<StudyManifest<Settings>> {
  return manifestSchema.extend({ settings }) as unknown as z.ZodType<StudyManifest<Settings>>;
}

export function openStudy<Settings extends StudySettings>(
  { kind, settings }: { kind: string; settings: z.ZodType<Settings> },
  folder: string,
): StoredStudy<Settings> {
  return openStoredRun(folder, kind, studyManifest(settings));
}

export function summariseStudy<Kind extends string, Settings extends StudySettings, Found extends Findings>(
  study: Study<Kind, Settings, Found>,
  { folder, manifest }: StoredStudy<Settings>,
): StudySummary<Kind> & Found {
  const { settings, model, planned } = manifest;
  const totals = new RecordTotals();
  const sheet = new Sheet(model, readStudyItems(folder), readAnswers(folder, totals), planned);
  const damaged = totals.damaged.length;
  const { pending, marks, items } = sheet;
  const found = study.findings(sheet, settings);
  const errors = marks.filter(({ outcome }) => outcome === "error");
  const lost = manifest.items - items.length;
  const warnings = present(
    pending > 0 && `The run is not finished: ${pending} of its ${planned} answers are missing.`,
    damaged > 0 && `${damaged} lines of answers.jsonl are damaged, and are left out.`,
    lost > 0 && `${lost} items are missing from items.jsonl, and their answers are left out.`,
    errors.length > 0 &&
      `${errors.length} of ${marks.length} requests failed, and count as neither right nor wrong. \`resume --retry-errors\` asks again. One said: ${errors.map(({ detail }) => detail).sort()[0]}`,
  );
  return {
    kind: study.kind,
    run: folder,
    status: pending === 0 && lost <= 0 && study.isSettled(found) ? "passed" : "inconclusive",
    model,
    items: manifest.items,
    answers: marks.length,
    pending,
    ...found,
    ...totals.summary(settings.prices),
    warnings: [...warnings, ...found.warnings, ...manifest.notes],
  };
}
