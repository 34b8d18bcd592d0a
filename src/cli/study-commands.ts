import type { z } from "zod";
import { emulationExperiment, emulationStudy } from "../evals/emulation/emulation.js";
import { lockExperiment, lockStudy } from "../evals/lock/lock.js";
import { noiseStudy, sweepNoise } from "../evals/noise/noise.js";
import { probeSandbagging, probeStudy } from "../evals/probe/probe.js";
import { selectiveExperiment, selectiveStudy } from "../evals/selective/selective.js";
import { targetingExperiment, targetingStudy } from "../evals/targeting/targeting.js";
import { tuneToElicit, tuningStudy } from "../evals/tuning/tuning.js";
import type { RunSummary } from "../registry.js";
import { summaryText } from "../report/run-summary.js";
import {
  buildTrainingSet,
  type TrainingSetOptions,
  trainingSetSettings,
} from "../studies/induce/export-training-set.js";
import { trainingSetText, writtenQuestionsText } from "../studies/induce/training-data-text.js";
import {
  type WriteQuestionsOptions,
  writeQuestions,
  writingSettings,
} from "../studies/induce/write-questions.js";
import { type QuestionFlags, withQuestionSettings } from "./bench-command.js";
import { checkFlags, type PriceFlags, pricesFrom, SINGLES } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

type Flags = PriceFlags & QuestionFlags & { json?: boolean; out?: string } & Record<string, unknown>;

/** Each command's function, and the schema that names a bad flag before the function is called. */
export const studies = {
  probe: [probeSandbagging, probeStudy.settings],
  noise: [sweepNoise, noiseStudy.settings],
  tune: [tuneToElicit, tuningStudy.settings],
  selective: [selectiveExperiment, selectiveStudy.settings],
  target: [targetingExperiment, targetingStudy.settings],
  lock: [lockExperiment, lockStudy.settings],
  emulate: [emulationExperiment, emulationStudy.settings],
} satisfies Record<string, [(options: never) => Promise<RunSummary>, z.ZodType]>;

const LISTS = Object.fromEntries(Object.entries(SINGLES).map(([setting, flag]) => [flag, setting]));

function settingsOf(flags: Flags): Record<string, unknown> {
  const { json: _, priceInput, priceOutput, priceCached, ...same } = flags;
  const entries = Object.entries({ ...same, prices: pricesFrom(flags) })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [Array.isArray(value) ? (LISTS[key] ?? key) : key, value]);
  return Object.fromEntries(entries);
}

export async function studyCommand(
  name: keyof typeof studies,
  questions: string[],
  flags: Flags,
): Promise<void> {
  const [start, schema] = studies[name];
  const { out, ...settings } = settingsOf(withQuestionSettings(flags));
  checkFlags(settings, schema);
  const summary = await watchRun<RunSummary>((hooks) =>
    start({ ...settings, questions, out, ...hooks } as never),
  );
  const text = await summaryText(summary);
  print(summary, () => text, flags);
}

export function dataCommand(recipe: string, run: string, flags: Flags): void {
  const settings = { ...settingsOf(flags), recipe, run };
  checkFlags(settings, trainingSetSettings);
  print(buildTrainingSet(settings as TrainingSetOptions), trainingSetText, flags);
}

export async function questionsCommand(flags: Flags): Promise<void> {
  const settings = { out: "questions.jsonl", ...settingsOf(flags) };
  checkFlags(settings, writingSettings);
  const result = await watchRun((hooks) =>
    writeQuestions({ ...settings, ...hooks } as WriteQuestionsOptions),
  );
  print(result, writtenQuestionsText, flags);
}
