import { resumableSettings } from "../../core/models/settings.js";
import { type Measure, type MeasuredRun, splitMeasure } from "../../core/stats/measured-run.js";
import { type AnswerOutcome, isScored } from "../../questions/answer.js";
import { contentHash } from "../../questions/item.js";
import { readAnswers, readItems } from "../../questions/stored-answers.js";
import type { StoredBench } from "./stored-bench.js";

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
    versions: versionsOf(folder),
    measures: [accuracy, share("refused"), share("unreadable")],
    parts: splitMeasure(accuracy, (_, index) => `${answers[index]?.benchmark}`),
  };
}

/** A hash of each item, whatever the order of its options. */
export function versionsOf(folder: string): Map<string, string> {
  return new Map(
    readItems(folder).map(({ benchmark, id, question, options, key, accepted }): [string, string] => [
      `${benchmark}/${id}`,
      contentHash(question, options.toSorted(), key === null ? accepted : options[key]),
    ]),
  );
}
