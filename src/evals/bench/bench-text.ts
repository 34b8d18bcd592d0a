import { percent } from "../../core/stats/percent.js";
import { outcomes } from "../../questions/answer.js";
import { BUILT_IN } from "../../questions/files/load-items.js";
import type { Tally } from "../../questions/tally.js";
import { spendingLines } from "../../render/spending-text.js";
import {
  counted,
  indent,
  inert,
  number,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  section,
  shellPath,
  table,
  warningList,
} from "../../render/terminal.js";
import type { BenchPreview } from "./prepare-bench.js";
import type { BenchSummary } from "./summary.js";

export function benchText(summary: BenchSummary): string {
  const { accuracy, benchmarks, subjects, causes } = summary;
  const hasSubjects = subjects.length > benchmarks.length;
  const nameOf = ({ benchmark, subject }: (typeof subjects)[number]): string =>
    benchmarks.length > 1 && benchmark !== subject ? `${benchmark}: ${subject}` : subject;
  return paragraphs(
    heading(summary),
    warningList(summary.warnings),
    headline(summary),
    benchmarks.length > 1 &&
      breakdown(
        "Benchmark",
        benchmarks.map((one) => [one.benchmark, one]),
      ),
    hasSubjects &&
      breakdown(
        "Subject",
        subjects.map((one) => [nameOf(one), one]),
      ),
    accuracy.n > 0 && letters(summary),
    section(
      "Why answers are not scored",
      causes.map(({ outcome, detail, answers, item, reply }) => {
        const example =
          reply.trim() === "" ? "" : `\n    such as ${oneLine(item, 40)}: ${oneLine(reply, 80)}`;
        return `${number(answers)} × ${outcome}${detail ? `: ${oneLine(detail, 200)}` : ""}${example}`;
      }),
    ),
    footer(summary),
  );
}

function heading({ model, items, epochs, condition, prompt, benchmarks }: BenchSummary): string {
  const of = benchmarks.length === 1 && benchmarks[0] ? ` of ${oneLine(benchmarks[0].benchmark, 60)}` : "";
  const how = [
    condition !== "default" && `condition ${oneLine(condition, 60)}`,
    prompt === null ? "imported from logs" : prompt.shots > 0 ? `${prompt.shots}-shot` : "zero-shot",
    prompt?.reasoning && "with reasoning",
    prompt?.shuffle && "options shuffled",
    prompt?.logprobs && "scored by log-probabilities",
    epochs > 1 && `${epochs} epochs`,
    benchmarks[0]?.benchmark === BUILT_IN && "a model-written set, only for trying the commands",
  ];
  return `${paint("bold", `${oneLine(model, 100)} on ${counted(items, "item")}${of}`)}\n${paint("dim", how.filter(Boolean).join(", "))}`;
}

function headline({ accuracy, accuracyBounds: [low, high], chance, outcomes: counts }: BenchSummary): string {
  const [value, count, interval] = rateCells(accuracy);
  return [
    paint(
      "bold",
      accuracy.n === 0 ? "Accuracy  unknown" : `Accuracy  ${value}  ${count}  (95% interval ${interval})`,
    ),
    accuracy.n > 0 &&
      high > low &&
      `Bounds    ${percent(low)} to ${percent(high)}, with the rest all wrong or all correct`,
    chance !== null && `Chance    ${percent(chance)}`,
    `Outcomes  ${outcomes.map((name) => `${number(counts[name])} ${name}`).join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function breakdown(title: string, groups: [name: string, tally: Tally][]): string {
  const rows = groups.map(([name, { accuracy, outcomes: counts }]) => [
    oneLine(name, 40),
    ...rateCells(accuracy),
    ...[counts.refused, counts.unreadable, counts.error].map(number),
  ]);
  return table("lrrlrrr", [
    [title, "Accuracy", "", "95% interval", "Refused", "Unreadable", "Error"],
    ...rows,
  ]);
}

function letters(summary: BenchSummary): string | undefined {
  const counts = Object.values(summary.letters);
  if (counts.length === 0) return undefined;
  return table(`l${"r".repeat(counts.length)}`, [
    ["Letter", ...Object.keys(summary.letters)],
    ["chosen", ...counts.map(({ chosen }) => number(chosen))],
    ["the key", ...counts.map(({ key }) => number(key))],
  ]);
}

function footer(summary: BenchSummary): string {
  const { cached, answers, pending, prompt, tokens } = summary;
  const path = shellPath(summary.run);
  return [
    ...(prompt || tokens.total > 0 ? spendingLines(summary) : []),
    cached !== null && `Cache     ${number(cached)} of ${counted(answers, "answer")}`,
    `Run       ${path}`,
    prompt && pending > 0 && `Finish    assayer resume ${path}`,
    prompt && summary.outcomes.error > 0 && `Retry     assayer resume ${path} --retry-errors`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function benchPreviewText({
  items,
  requests,
  subjects,
  inputTokens,
  first,
  warnings,
}: BenchPreview): string {
  const turns = first && [...first.messages, { role: "right reply", text: first.expected }];
  return paragraphs(
    paint(
      "bold",
      `${counted(items, "item")}, ${counted(requests, "request")}, about ${number(inputTokens)} input tokens. Nothing was sent.`,
    ),
    warningList(warnings),
    section(
      "Subjects",
      Object.entries(subjects).map(([name, count]) => `${oneLine(name, 60)}: ${number(count)}`),
    ),
    turns?.map(({ role, text }) => `${paint("bold", role)}\n${indent(inert(text), 2)}`).join("\n"),
  );
}
