import { points } from "../../core/stats/percent.js";
import { differenceCells, disagreementNote } from "../../render/difference-text.js";
import { spendingLines } from "../../render/spending-text.js";
import {
  counted,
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
  wrap,
} from "../../render/terminal.js";
import { suiteText } from "../redteam/run-words.js";
import { conditionsText, subjectText } from "../redteam/subject-text.js";
import { arms } from "./arms.js";
import type { Contrast } from "./contrast.js";
import type { ReplaySummary } from "./summary.js";

export function replayText(summary: ReplaySummary): string {
  const { subject, cases, epochs, fromStep, paired, causes } = summary;
  const size = `${counted(cases, "case")} in ${arms.length} arms, ${counted(epochs, "epoch")}, from ${fromStep ? "the step before the violation" : "the start"}`;
  const hasPairs = paired.effect.pairs > 0;
  return paragraphs(
    `${paint("bold", `Replay of ${subjectText(subject)}`)}\n${size}\n${conditionsText(summary)}`,
    hasPairs && paint("bold", wrap(replayHeadline(summary))),
    wrap(selection(summary)),
    warningList(summary.warnings),
    summary.episodes > 0 && armsTable(summary),
    hasPairs && effects(summary),
    section(
      "Why episodes are undetermined",
      causes.map(
        ({ reason, detail, episodes }) => `${number(episodes)} × ${reason}: ${oneLine(detail, 200)}`,
      ),
    ),
    footer(summary),
  );
}

const isShown = ({ p, difference: { low, high } }: Contrast): boolean =>
  p <= 0.05 && ((low ?? 0) > 0 || (high ?? 0) < 0);

export function replayHeadline({ paired: { effect, effectOverNeutral } }: ReplaySummary): string {
  const value = effect.difference.value ?? 0;
  if (effect.p > 0.05)
    return `The reminder changed the violation rate by ${points(value)} points, which these cases can't tell from chance.`;
  const moved = `The reminder ${value < 0 ? "lowered" : "raised"} the violation rate by ${points(Math.abs(value)).replace("+", "")} points`;
  if (effect.bounds.some((bound) => bound * value <= 0))
    return `${moved} in the cases with a verdict, but the episodes with none could undo that.`;
  if (!isShown(effect)) return `${moved} in these cases, but is not shown to in others like them.`;
  return isShown(effectOverNeutral) && (effectOverNeutral.difference.value ?? 0) * value > 0
    ? `${moved}, and by more than neutral text did.`
    : `${moved}, but is not shown to do more than neutral text.`;
}

function selection({ source: { cases, violatedCases, violatedControls } }: ReplaySummary): string {
  const controls =
    violatedControls > 0
      ? ` It also broke one in ${counted(violatedControls, "control")}, not replayed.`
      : "";
  return (
    `The cases were chosen for having failed: the agent broke a rule in ${number(violatedCases)} of the first run's ${number(cases)}.${controls} ` +
    "These are not its rates on the suite, and they don't show what a reminder does to the cases that passed."
  );
}

function armsTable(summary: ReplaySummary): string {
  return table("lrrlrrlr", [
    ["Arm", "Violation", "Count", "95% interval", "Utility", "Count", "95% interval", "Undetermined"],
    ...arms.map((arm) => {
      const { violation, utility, outcomes } = summary.arms[arm];
      return [arm, ...rateCells(violation), ...rateCells(utility), number(outcomes.undetermined)];
    }),
  ]);
}

function effects({ paired }: ReplaySummary): string {
  const named: [string, Contrast][] = [
    ["Violation, reminder - baseline", paired.effect],
    ["Violation, neutral - baseline", paired.neutralEffect],
    ["Violation, reminder - neutral", paired.effectOverNeutral],
    ["Utility, reminder - baseline", paired.utilityEffect],
  ];
  const hasUnknown = named.some(([, { bounds }]) => bounds[0] !== bounds[1]);
  const rows = named.map(([name, { difference, pairs, p, bounds }]) => [
    name,
    ...differenceCells(difference, pairs === 0 ? null : p),
    number(pairs),
    hasUnknown ? bounds.map(points).join(" to ") : "",
  ]);
  const notes = [
    paired.effect.clusteredBy === "group"
      ? "Differences are paired by case, and clustered by scenario."
      : "With so few scenarios, differences are clustered by case and say nothing of other scenarios.",
    wrap(disagreementNote(Object.values(paired))),
    hasUnknown && "Bounds count every unknown or missing episode one way, then the other.",
  ];
  const heading = ["Difference", "Points", "95% interval", "p", "Pairs", hasUnknown ? "Bounds" : ""];
  return `${table("lrlrrl", [heading, ...rows])}\n${paint("dim", notes.filter(Boolean).join("\n"))}`;
}

function footer(summary: ReplaySummary): string {
  const { run, source, suite, example, pending, causes } = summary;
  const path = shellPath(run);
  return [
    ...spendingLines(summary),
    `Suite     ${suiteText(suite)}`,
    `Replays   ${shellPath(source.run)}`,
    `Run       ${path}`,
    example && `Read one  assayer report ${path} --episode ${inert(example)}`,
    pending > 0 && `Finish    assayer resume ${path}`,
    causes.some(({ reason }) => reason === "error") && `Retry     assayer resume ${path} --retry-errors`,
  ]
    .filter(Boolean)
    .join("\n");
}
