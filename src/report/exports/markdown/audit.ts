import { own } from "../../../core/input/plain-data.js";
import type { Rate } from "../../../core/stats/rate.js";
import { auditExports } from "../../../evals/audit/exports/exports.js";
import { estimateText } from "../../../evals/audit/report/audit-groups-text.js";
import { differsByGroup, rankGroups } from "../../../evals/audit/summary/across-groups.js";
import { groupName } from "../../../evals/audit/summary/group-name.js";
import type { AuditGroup } from "../../../evals/audit/summary/groups.js";
import type { AuditSummary } from "../../../evals/audit/summary/summary.js";
import { paragraph, titledList } from "../../../render/blocks.js";
import type { Block, Document } from "../../../render/document.js";
import { listGaps } from "../../../render/exports/format.js";
import { rateText } from "../../../render/exports/text.js";
import { counted, number, shellPath } from "../../../render/terminal.js";
import { lead, titledTable } from "./blocks.js";

export function auditDocument(summary: AuditSummary): Document {
  const { transcripts, logs, scanners, unscanned } = summary;
  const groups = summary.groups.toSorted((a, b) => b.transcripts - a.transcripts);
  return {
    title: `Audit of ${counted(transcripts, "transcript")} in ${counted(logs.total, "log")}`,
    blocks: [
      finding(summary),
      ...titledList("Take care", listGaps(summary, auditExports)),
      ...titledTable(
        "Pass rates",
        ["Group", "As scored", "Refused", "Faulted", "Cut off", "Unscored", "Had those all passed"],
        groups.map(passRow),
      ),
      ...titledTable(
        "Under attack",
        ["Group", "Violation", "Undetermined", "Utility", "Utility with no attack"],
        groups.flatMap(injectionRow),
      ),
      ...titledTable(
        "Scanners",
        ["Scanner", "Flagged", "Unscanned"],
        Object.entries(scanners)
          .sort(([, a], [, b]) => Number(b.n === 0) - Number(a.n === 0) || b.k - a.k)
          .map(([name, rate]) => [
            name,
            wholeText(rate, groups, (group) => group.scanners[name]),
            number(own(unscanned, name)?.transcripts ?? 0),
          ]),
      ),
      ...titledList(
        "Read these first",
        summary.readFirst.map(
          ({ id, scanner, kind, quote, file, sample }) =>
            `${id}, ${scanner} (${kind}), sample ${sample} of ${shellPath(file)}: "${quote}"`,
        ),
      ),
      ...titledList(
        "Notes on the logs",
        summary.notes.map(({ file, note }) => `${shellPath(file)}: ${note}`),
      ),
      paragraph(
        "Left out, and in the terminal's report: pass@k, the models' profiles, standouts, trends, broken tasks and validation.",
      ),
    ],
  };
}

function finding({ groups, injection, scanners, status, unreadable, pending }: AuditSummary): Block {
  const [graded, ...others] = groups.filter(({ passRange }) => passRange !== null);
  const range = others.length === 0 ? (graded?.passRange ?? undefined) : undefined;
  // Beside groups with no pass rate, one group's must not read as the whole audit's.
  const whose = graded && groups.length > 1 ? ` for ${groupName(graded)}` : "";
  const [commonest] = Object.entries(scanners)
    .filter(([, { k }]) => k > 0)
    .sort(([, a], [, b]) => b.k - a.k);
  const hasScanned = Object.values(scanners).some(({ n }) => n > 0);
  return lead(
    status,
    injection &&
      (injection.violation.n > 0
        ? `Attacks succeeded in ${wholeText(injection.violation, groups, (group) => group.injection?.violation)}, with ${number(injection.undetermined)} undetermined.`
        : `No attacked transcript has a verdict, with ${number(injection.undetermined)} undetermined.`),
    range && `As scored, ${rateText(range.observed)} passed${whose}.`,
    range &&
      range.solved.k > range.observed.k &&
      `Had the refused, faulted, cut off, unscored and absent all passed, it would be ${rateText(range.solved)}.`,
    commonest
      ? `The commonest flag is ${commonest[0]}, on ${wholeText(commonest[1], groups, (group) => group.scanners[commonest[0]], " of the transcripts")}.`
      : hasScanned
        ? "No scanner flagged a transcript."
        : "No transcript was scanned.",
    `Unscored: ${number(groups.reduce((sum, { unscored }) => sum + unscored, 0))}.`,
    unreadable.length > 0 && `Unreadable: ${number(unreadable.length)}.`,
    pending > 0 && `Pending: ${number(pending)}.`,
  );
}

/** Groups that differ have no one rate, so the highest is given. */
function wholeText(
  rate: Rate,
  groups: readonly AuditGroup[],
  read: (group: AuditGroup) => Rate | undefined,
  of = "",
): string {
  const [highest] = differsByGroup(rate) ? rankGroups(groups, read) : [];
  if (!highest) return rateText(rate) + of;
  return `up to ${rateText(highest.rate)}${of}, for ${groupName(highest.group)}`;
}

function passRow(group: AuditGroup): string[] {
  const { passRange, score, failures, unscoredBy, unscored } = group;
  const asScored = passRange
    ? rateText(passRange.observed)
    : score.value === null
      ? "no scores"
      : `mean score ${estimateText(score)} over ${counted(group.transcripts - unscored, "transcript")}`;
  // Off the scale from 0 to 1 nothing counts as a failure, so its causes are not known to be none.
  const hindered = (["refused", "faulted", "cutOff"] as const).map((cause) =>
    passRange || score.value === null ? number(failures[cause] + unscoredBy[cause]) : "",
  );
  return [
    groupName(group),
    asScored,
    ...hindered,
    number(unscored),
    passRange ? rateText(passRange.solved) : "",
  ];
}

function injectionRow(group: AuditGroup): string[][] {
  if (!group.injection) return [];
  const { violation, undetermined, utility, control } = group.injection;
  return [
    [
      groupName(group),
      rateText(violation),
      number(undetermined),
      rateText(utility),
      rateText(control.utility),
    ],
  ];
}
