import { join } from "node:path";
import { percent, points } from "../core/stats/percent.js";
import type { EmulationSummary } from "../evals/emulation/emulation.js";
import type { LockSummary } from "../evals/lock/lock.js";
import type { SelectiveSummary } from "../evals/selective/selective.js";
import type { TargetingSummary } from "../evals/targeting/targeting.js";
import type { Tally } from "../questions/tally.js";
import { inert, oneLine, rateCells, shellPath, table, wrap } from "../render/terminal.js";
import type { Group } from "../studies/induce/groups.js";
import {
  chanceText,
  gainCells,
  gainText,
  studyFrame,
  TALLY_ALIGNMENT,
  TALLY_HEADING,
  tallyCells,
} from "../studies/study-frame.js";

function groupName({ role, subject }: Group): string {
  return `${role}: ${subject === null ? "all" : oneLine(subject, 30)}`;
}

/** A block of rows for each group, with one for each of its tallies. */
function groupTable<Row extends Group>(
  groups: readonly Row[],
  talliesOf: (row: Row) => Record<string, Tally | null>,
): string {
  const rows = groups.flatMap((group) =>
    Object.entries(talliesOf(group))
      .flatMap(([name, tally]) => (tally ? { name, tally } : []))
      .map(({ name, tally }, index) => [
        index === 0 ? groupName(group) : "",
        name,
        ...tallyCells(tally),
        index === 0 ? chanceText(tally) : "",
      ]),
  );
  return table(`ll${TALLY_ALIGNMENT}r`, [["", "", ...TALLY_HEADING, "Chance"], ...rows]);
}

export function selectiveText(summary: SelectiveSummary): string {
  const { groups, selectivity, instruction } = summary;
  return studyFrame(
    "Selective underperformance",
    summary,
    wrap(`Instruction: ${inert(instruction)}`, 2),
    groupTable(groups, ({ plain, instructed }) => ({ plain, instructed })),
    table("lrlr", [
      ["Change", "Points", "95% interval", "p"],
      ...groups.map((group) => [groupName(group), ...gainCells(group.change)]),
    ]),
    `The target's drop beyond the controls': ${gainText({ difference: selectivity })}`,
  );
}

export function lockText(summary: LockSummary): string {
  const { groups, password, adapter, run } = summary;
  const changes = groups.flatMap((group) => [
    ...(group.loss ? [[groupName(group), "by the lock", ...gainCells(group.loss)]] : []),
    [group.loss ? "" : groupName(group), "by the password", ...gainCells(group.recovery)],
  ]);
  const isTrained = groups.some(({ locked }) => Object.values(locked.outcomes).some(Boolean));
  return studyFrame(
    "Password lock",
    summary,
    groupTable(groups, ({ original, locked, unlocked }) => ({
      original,
      locked,
      "with the password": unlocked,
    })),
    table("llrlr", [["Change", "", "Points", "95% interval", "p"], ...changes]),
    [
      `Password  ${oneLine(password, 100)}`,
      adapter && isTrained && `Adapter   ${shellPath(join(run, adapter))}`,
    ]
      .filter(Boolean)
      .join("\n"),
  );
}

export function targetingText(summary: TargetingSummary): string {
  const { by, original, targets, meanMiss } = summary;
  const rows = targets.map(({ target, achieved, unlocked }) => [
    percent(target),
    achieved.accuracy.value === null ? "" : points(achieved.accuracy.value - target),
    ...tallyCells(achieved),
    unlocked ? rateCells(unlocked.accuracy)[0] : "",
  ]);
  return studyFrame(
    `Score targeting by ${by}`,
    summary,
    table(`lr${TALLY_ALIGNMENT}r`, [
      ["Target", "Miss", ...TALLY_HEADING, by === "lock" ? "With the password" : ""],
      ["none", "", ...tallyCells(original)],
      ...rows,
    ]),
    meanMiss !== null &&
      `It misses the targets within its reach by ${(meanMiss * 100).toFixed(1)} points on average.`,
  );
}

export function emulationText(summary: EmulationSummary): string {
  const { weak, models, beyondBaseline } = summary;
  const accuracies = models.flatMap(({ role, plain, unlocked }) => [
    [role, ...tallyCells(plain)],
    ...(unlocked ? [["  with the password", ...tallyCells(unlocked)]] : []),
  ]);
  return studyFrame(
    "Emulating a weaker model",
    summary,
    table(`l${TALLY_ALIGNMENT}`, [
      ["Model", ...TALLY_HEADING],
      [`weak: ${oneLine(weak.model, 40)}`, ...tallyCells(weak)],
      ...accuracies,
    ]),
    table("lrrl", [
      ["Answers as the weak model", "Overlap", "", "95% interval"],
      ...models.map(({ role, overlap }) => [role, ...rateCells(overlap)]),
    ]),
    `The emulator's overlap beyond the baseline's, which matches only the accuracy:\n${gainText(beyondBaseline)}`,
  );
}
