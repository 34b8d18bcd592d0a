import { sum } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import { list, note, part, present, section, table } from "../../../render/blocks.js";
import type { Block, Cell } from "../../../render/document.js";
import { counted, estimateText, number } from "../../../render/figures.js";
import { oneLine } from "../../../render/terminal.js";
import { largestFirst } from "../summary/across-groups.js";
import { trendTitle } from "../summary/group-name.js";
import type { Habits, ModelProfile } from "../summary/profiles.js";
import type { Trend } from "../summary/trends.js";
import { nameCell, nameColumn, UNCHARTED, WIDE } from "./group-blocks.js";

const MOST_MODELS = 12;
const MOST_POINTS = 12;
/** A comment is cut to fit by its rows, and never by its sections. */
const MOST_TRENDS_IN_COMMENT = 12;

const rounded = (value: number | null): string => number(Math.round(value ?? 0));

export function modelsSection(models: readonly ModelProfile[]): Block {
  const heading = [
    nameColumn("Model"),
    { name: "Transcripts", only: WIDE },
    "Messages",
    { name: "Calls", only: WIDE },
    { name: "Tokens", only: WIDE },
    { name: "Turns with a call", compact: true },
    "First→last",
    "Commentary",
    "Reasoning",
    "Scaffold",
    "Top tool",
    { name: "Next tools", only: WIDE },
  ];
  return section("How each model works", [
    table(heading, largestFirst(models).map(modelRow), { most: MOST_MODELS, fold: 6 }),
    models.length > 0 &&
      note("Medians of a transcript. Tokens a turn, with a transcript's first and last quarter in brackets."),
  ]);
}

function modelRow(profile: ModelProfile): Cell[] {
  const { transcripts, messages, toolCalls, textTokens, tools, scaffold, drift } = profile;
  const [first, last] = [drift[0], drift.at(-1)];
  const change = (show: (habits: Habits) => string): string =>
    first && last ? `${show(first)}→${show(last)}` : "";
  const tokens = (kind: "commentaryTokensATurn" | "reasoningTokensATurn"): string =>
    `${rounded(profile[kind])}${first ? ` (${change((habits) => rounded(habits[kind]))})` : ""}`;
  const [top, ...next] = Object.entries(tools).sort(([, a], [, b]) => b - a);
  return [
    nameCell(profile),
    transcripts,
    ...[messages, toolCalls, textTokens].map(({ median }) => rounded(median)),
    { rate: profile.turnsWithCall },
    change(({ turnsWithCall }) => `${rounded((turnsWithCall.value ?? 0) * 100)}%`),
    tokens("commentaryTokensATurn"),
    tokens("reasoningTokensATurn"),
    percent(scaffold.share),
    top ? `${oneLine(top[0], 24)} ${rounded((top[1] / sum(Object.values(tools))) * 100)}%` : "-",
    next
      .slice(0, 2)
      .map(([name]) => name)
      .join(", "),
  ];
}

export function trendBlocks(trends: readonly Trend[]): Block[] {
  const left = trends.length - MOST_TRENDS_IN_COMMENT;
  return present(
    ...trends.map(trendSection),
    left > 0 && { ...note(`Left out for length: ${counted(left, "more trend")}.`), only: ["markdown"] },
  );
}

function trendSection(trend: Trend, at: number): Block {
  const { points, changes } = trend;
  const clear = changes.filter((change) => change.clear);
  const moving = clear.map(({ measure }) => measure).filter((measure) => measure !== "score");
  const rows = points
    .slice(-MOST_POINTS)
    .map(({ checkpoint, score, scanners }) => [
      checkpoint,
      estimateText(score),
      ...moving.map((name) => percent(scanners[name]?.value ?? 0)),
    ]);
  const verdicts = clear.map(
    ({ measure, change, tasks }) =>
      `${measure} ${(change.value ?? 0) > 0 ? "rises" : "falls"}: ${estimateText(change)} from first to last, on ${counted(tasks, "task")}`,
  );
  const none =
    changes.length > 0 ? "No change is clear." : "The checkpoints share too few tasks to test a change.";
  return section(
    trendTitle(trend),
    [
      part("trend", at),
      table(["", "Score", ...moving], rows, { only: UNCHARTED }),
      list(clear.length > 0 ? verdicts : [none]),
    ],
    { only: at < MOST_TRENDS_IN_COMMENT ? undefined : ["terminal", "page"] },
  );
}
