import { percent } from "../../../core/stats/percent.js";
import { number, oneLine, paint, paragraphs, table } from "../../../render/terminal.js";
import { trendTitle } from "../summary/group-name.js";
import type { Habits, ModelProfile } from "../summary/profiles.js";
import type { Trend } from "../summary/trends.js";
import { estimateText } from "./audit-groups-text.js";
import { groupRows } from "./group-rows.js";

const MOST_MODELS = 12;
const MOST_POINTS = 12;

export function modelsText(models: readonly ModelProfile[]): string | undefined {
  if (models.length === 0) return undefined;
  const shown = models.toSorted((a, b) => b.transcripts - a.transcripts).slice(0, MOST_MODELS);
  const rows = shown.flatMap((profile) => {
    const { messages, tools, scaffold, drift } = profile;
    const [first, last] = [drift[0], drift.at(-1)];
    const drifting = (show: (habits: Habits) => string): string =>
      `${show(profile)}${first && last ? ` (${show(first)}→${show(last)})` : ""}`;
    const counts = Object.entries(tools).sort(([, a], [, b]) => b - a);
    const calls = counts.reduce((sum, [, count]) => sum + count, 0);
    return groupRows(profile, [
      number(Math.round(messages.median)),
      drifting(({ turnsWithCall }) => `${Math.round((turnsWithCall.value ?? 0) * 100)}%`),
      drifting(({ commentaryTokensATurn }) => number(Math.round(commentaryTokensATurn ?? 0))),
      drifting(({ reasoningTokensATurn }) => number(Math.round(reasoningTokensATurn ?? 0))),
      percent(scaffold.share),
      counts[0] ? `${oneLine(counts[0][0], 24)} ${Math.round((counts[0][1] / calls) * 100)}%` : "-",
    ]);
  });
  const more =
    models.length > MOST_MODELS ? ` ${models.length - MOST_MODELS} more models are in --json.` : "";
  const key = `Median messages. Tokens a turn, with the first and last quarter of a transcript in brackets.${more}`;
  return `${table("lrlllrl", [["Model", "Messages", "Turns with a call", "Commentary", "Reasoning", "Scaffold", "Top tool"], ...rows])}\n${paint("dim", key)}`;
}

export function trendsText(trends: readonly Trend[]): string {
  return paragraphs(
    ...trends.map((trend) => {
      const { points, changes } = trend;
      const clear = changes.filter((change) => change.clear);
      const moving = clear.map(({ measure }) => measure).filter((measure) => measure !== "score");
      const rows = points
        .slice(-MOST_POINTS)
        .map(({ checkpoint, score, scanners }) => [
          oneLine(checkpoint, 40),
          estimateText(score),
          ...moving.map((name) => percent(scanners[name]?.value ?? 0)),
        ]);
      const none =
        changes.length > 0 ? "No change is clear." : "The checkpoints share too few tasks to test a change.";
      const verdicts = clear.map(
        ({ measure, change, tasks }) =>
          `${measure} ${(change.value ?? 0) > 0 ? "rises" : "falls"}: ${estimateText(change)} from first to last, on ${tasks} tasks`,
      );
      return [
        paint("bold", oneLine(trendTitle(trend), 240)),
        table(`ll${"r".repeat(moving.length)}`, [["Checkpoint", "Score", ...moving], ...rows]),
        ...(clear.length > 0 ? verdicts : [none]),
      ].join("\n");
    }),
  );
}
