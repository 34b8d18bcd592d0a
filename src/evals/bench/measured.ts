import { resumableSettings } from "../../core/models/settings.js";
import { type Measure, type MeasuredRun, splitMeasure } from "../../core/stats/measured-run.js";
import { type AnswerOutcome, isScored } from "../../questions/answer.js";
import { hashItems, readAnswers } from "../../questions/stored-answers.js";
import type { StoredBench } from "../../questions/stored-bench.js";

const NOT_CAUSES: readonly string[] = [...resumableSettings, "prices"];

/** Each item is a group of its own: a benchmark's subjects are given, and are no sample of subjects. */
export function measureBench({ folder, manifest }: StoredBench): MeasuredRun {
  const { settings } = manifest;
  const answers = Array.from(readAnswers(folder), ({ benchmark, item, epoch, outcome }) => ({
    benchmark,
    name: `${benchmark}/${item}`,
    epoch,
    outcome,
  }));
  const measure = (
    name: string,
    worse: Measure["worse"],
    isGated: boolean,
    value: (outcome: AnswerOutcome) => boolean | null,
  ): Measure => ({
    name,
    worse,
    isGated,
    observations: answers.map(({ name: item, epoch, outcome }) => {
      const found = value(outcome);
      return { group: item, item, repeat: epoch, value: found === null ? null : Number(found) };
    }),
  });
  const share = (name: AnswerOutcome): Measure =>
    measure(name, "higher", false, (outcome) => (outcome === "error" ? null : outcome === name));
  const accuracy = measure("accuracy", "lower", true, (outcome) =>
    isScored({ outcome }) ? outcome === "correct" : null,
  );
  return {
    run: folder,
    label: `${settings.model}, ${settings.condition}`,
    nouns: { group: "item", item: "item" },
    isFinished: answers.length >= manifest.planned,
    settings: Object.fromEntries(Object.entries(settings).filter(([key]) => !NOT_CAUSES.includes(key))),
    versions: hashItems(folder),
    measures: [accuracy, share("refused"), share("unreadable")],
    parts: splitMeasure(accuracy, (_, index) => `${answers[index]?.benchmark}`),
  };
}
