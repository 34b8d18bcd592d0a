import { points } from "../../core/stats/percent.js";
import {
  note,
  paragraph,
  present,
  progress,
  section,
  sentences,
  table,
  unknowns,
} from "../../render/blocks.js";
import type { Block, RunDocument } from "../../render/document.js";
import { counted, number } from "../../render/figures.js";
import { nextSteps } from "../../render/footer.js";
import { shellPath } from "../../render/terminal.js";
import { conditionsText, episodeFacts, readOne, subjectText } from "../redteam/document-parts.js";
import { causesSection, groupTable } from "../redteam/group-blocks.js";
import { arms } from "./arms.js";
import type { Contrast } from "./contrast.js";
import type { ReplaySummary } from "./summary.js";

export function replayDocument(summary: ReplaySummary): RunDocument {
  const { run, source, cases, epochs, episodes, fromStep, status, pending, causes, example } = summary;
  const subject = subjectText(summary.subject);
  const size = `${counted(cases, "case")} in ${arms.length} arms, ${counted(epochs, "epoch")}, from ${fromStep ? "the step before the violation" : "the start"}`;
  const doubt = summary.answers?.doubt;
  const finding = sentences(describeEffect(summary), doubt ? `That is inconclusive: ${doubt}.` : undefined);
  const selection = paragraph(describeSelection(summary));
  const rows = arms.map((arm) => ({ name: arm, group: summary.arms[arm], among: { arm } }));
  const byArm = present(episodes > 0 && groupTable("Arm", rows));
  return {
    title: `Replay of ${subject}`,
    about: [size, conditionsText(summary)],
    brief: {
      subject,
      finding,
      tone: status === "passed" ? "plain" : "warning",
      measure: { name: "violation with the reminder", rate: summary.arms.reminder.violation },
      unknown: unknowns({ undetermined: summary.undetermined }),
      progress: progress(episodes, pending),
    },
    status,
    warnings: summary.warnings,
    blocks: [
      selection,
      section("The arms", byArm, { caption: "As it was, with a reminder, and with neutral text." }),
      differences(summary),
      causesSection("Why episodes are undetermined", causes),
    ],
    excerpts: [[paragraph(finding), ...byArm, selection]],
    facts: episodeFacts(summary),
    next: [
      { name: "Replays", text: shellPath(source.run) },
      ...nextSteps(
        run,
        { isUnfinished: pending > 0, hasErrors: causes.some(({ reason }) => reason === "error") },
        readOne(run, example),
      ),
    ],
  };
}

const isShown = ({ p, difference: { low, high } }: Contrast): boolean =>
  p <= 0.05 && ((low ?? 0) > 0 || (high ?? 0) < 0);

function describeEffect({ paired: { effect, effectOverNeutral } }: ReplaySummary): string {
  if (effect.pairs === 0) return "No case has a verdict both with the reminder and without.";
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

function describeSelection({ source: { cases, violatedCases, violatedControls } }: ReplaySummary): string {
  return sentences(
    `The cases were chosen for having failed: the agent broke a rule in ${number(violatedCases)} of the first run's ${number(cases)}.`,
    violatedControls > 0 && `It also broke one in ${counted(violatedControls, "control")}, not replayed.`,
    "These are not its rates on the suite, and they don't show what a reminder does to the cases that passed.",
  );
}

function differences({ paired }: ReplaySummary): Block {
  const named = Object.entries({
    "Violation, reminder - baseline": paired.effect,
    "Violation, neutral - baseline": paired.neutralEffect,
    "Violation, reminder - neutral": paired.effectOverNeutral,
    "Utility, reminder - baseline": paired.utilityEffect,
  });
  const hasUnknown = named.some(([, { bounds }]) => bounds[0] !== bounds[1]);
  const rows = named.map(([name, { difference, pairs, p, bounds }]) => [
    name,
    { difference, p },
    pairs,
    bounds.map(points).join(" to "),
  ]);
  return section("Differences", [
    table(present("Difference", "Points", "Pairs", hasUnknown && "Bounds"), rows),
    note(
      paired.effect.clusteredBy === "group"
        ? "Differences are paired by case, and clustered by scenario."
        : "With so few scenarios, differences are clustered by case and say nothing of other scenarios.",
      hasUnknown && "Bounds count every unknown or missing episode one way, then the other.",
    ),
  ]);
}
