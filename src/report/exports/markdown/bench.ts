import { percent } from "../../../core/stats/percent.js";
import type { BenchSummary } from "../../../evals/bench/summary.js";
import { BUILT_IN } from "../../../questions/files/load-items.js";
import type { Tally } from "../../../questions/tally.js";
import { type Block, type Document, paragraph, titledList } from "../../../render/document.js";
import { rateText, sentences } from "../../../render/exports/text.js";
import { countsText } from "../../../render/figures.js";
import { counted, number } from "../../../render/terminal.js";
import { lead, titledTable } from "./blocks.js";

export function benchDocument(summary: BenchSummary): Document {
  const { accuracy, accuracyBounds, outcomes, benchmarks, subjects, chance, pending } = summary;
  const [low, high] = accuracyBounds;
  const { correct: _, wrong: __, ...unscored } = outcomes;
  const names = benchmarks.length === 1 ? ` of ${benchmarks[0]?.benchmark}` : "";
  return {
    title: `${summary.model} on ${counted(summary.items, "item")}${names}`,
    blocks: [
      lead(
        summary.status,
        accuracy.n === 0 ? "No answer could be scored." : `Accuracy is ${rateText(accuracy)}.`,
        `Not scored: ${countsText({ ...unscored, pending })}.`,
        high > low && `With those all wrong it is ${percent(low)}, and with all correct ${percent(high)}.`,
      ),
      paragraph(
        sentences(chance !== null && `Chance is ${percent(chance)}.`, `Asked: ${askedText(summary)}.`),
      ),
      ...titledList("Take care", summary.warnings),
      ...(benchmarks.length > 1 ? breakdown("Benchmark", benchmarks, (one) => one.benchmark) : []),
      ...(subjects.length > benchmarks.length
        ? breakdown("Subject", subjects, (one) => (names ? one.subject : `${one.benchmark}: ${one.subject}`))
        : []),
      ...titledList(
        "Why answers are not scored",
        summary.causes.map(({ outcome, detail, answers, item, reply }) =>
          sentences(
            `${number(answers)} × ${outcome}${detail ? `: ${detail}` : ""}.`,
            reply.trim() !== "" && `Item ${item}: "${reply}"`,
          ),
        ),
      ),
    ],
  };
}

function askedText({ condition, prompt, epochs, benchmarks }: BenchSummary): string {
  return [
    `condition ${condition}`,
    prompt === null ? "imported from logs" : `${prompt.shots}-shot`,
    prompt?.reasoning && "with reasoning",
    prompt?.shuffle && "options shuffled",
    prompt?.logprobs && "scored by log-probabilities",
    counted(epochs, "epoch"),
    benchmarks[0]?.benchmark === BUILT_IN && "on a model-written set, only for trying the commands",
  ]
    .filter(Boolean)
    .join(", ");
}

function breakdown<Group extends Tally>(
  noun: string,
  groups: readonly Group[],
  nameOf: (group: Group) => string,
): Block[] {
  return titledTable(
    `By ${noun.toLowerCase()}, the lowest first`,
    [noun, "Accuracy", "Refused", "Unreadable", "Error"],
    groups
      .toSorted((a, b) => (a.accuracy.value ?? -1) - (b.accuracy.value ?? -1))
      .map((group) => {
        const { refused, unreadable, error } = group.outcomes;
        return [nameOf(group), rateText(group.accuracy), ...[refused, unreadable, error].map(number)];
      }),
  );
}
