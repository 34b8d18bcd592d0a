import type { Estimate } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import {
  counted,
  indent,
  number,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  table,
} from "../../../render/terminal.js";
import { groupName } from "../summary/group-name.js";
import type { AuditGroup } from "../summary/groups.js";
import { groupRows } from "./group-rows.js";

// Beyond these, groups get a row each.
const MOST_IN_FULL = 4;
const MOST_ROWS = 25;
const MOST_DRAWS = 5;

export function groupsText(groups: readonly AuditGroup[]): string | undefined {
  const scored = groups.filter(({ score }) => score.value !== null);
  const unscored = groups
    .filter((group) => !scored.includes(group))
    .reduce((sum, { transcripts }) => sum + transcripts, 0);
  const causes = { refused: 0, faulted: 0, cutOff: 0, resigned: 0, other: 0 };
  for (const { unscoredBy } of groups.filter((group) => !scored.includes(group))) {
    for (const cause of Object.keys(causes) as (keyof typeof causes)[]) causes[cause] += unscoredBy[cause];
  }
  return paragraphs(
    ...(scored.length <= MOST_IN_FULL ? scored.map(groupText) : [groupsTable(scored)]),
    unscored > 0 &&
      `No pass rate for ${counted(unscored, "transcript")} in groups with no scores: ${failuresText(causes)}.`,
  );
}

export function estimateText({ value, low, high }: Estimate): string {
  if (value === null) return "-";
  return `${value.toFixed(3)}${low === null || high === null ? "" : ` (${low.toFixed(3)} to ${high.toFixed(3)})`}`;
}

function groupText(group: AuditGroup): string {
  const { transcripts, tasks, score, passRange, passAt, passHat, failures, unscored, absent } = group;
  const title = `${paint("bold", oneLine(groupName(group), 400))}: ${counted(transcripts, "attempt")} at ${counted(tasks, "task")}`;
  if (!passRange) return `${title}\n  Mean score ${estimateText(score)}`;
  const { observed, setAside, solved, atLeast } = passRange;
  const hindered = failures.refused + failures.faulted + failures.cutOff;
  const open = [unscored > 0 && "unscored", absent > 0 && "absent"].filter(Boolean).join(" and ");
  const range = table("lrrl", [
    ["", "Passed", "Count", "95% interval"],
    ["As scored", ...rateCells(observed)],
    ...(open ? [[`With the ${open} failed`, ...rateCells(atLeast)]] : []),
    ...(hindered > 0 ? [["With the refused, faulted and cut off set aside", ...rateCells(setAside)]] : []),
    ...(hindered > 0 || open
      ? [
          [
            `With ${hindered > 0 ? `those${open && ` and the ${open}`}` : `the ${open}`} solved`,
            ...rateCells(solved),
          ],
        ]
      : []),
  ]);
  const draws = Object.keys(passAt).filter(
    (_, index, all) => index < MOST_DRAWS - 1 || index === all.length - 1,
  );
  const curve = draws.map((k) => [
    k,
    ...[passAt[k], passHat[k]].map((estimate) => (estimate ? estimateText(estimate) : "-")),
  ]);
  const lines = [
    range,
    observed.k < observed.n && `${counted(observed.n - observed.k, "failure")}: ${failuresText(failures)}`,
    unscored > 0 && `${number(unscored)} unscored: ${failuresText(group.unscoredBy)}`,
    absent > 0 && `${number(absent)} absent: the logs should hold them, and don't`,
    Math.abs((score.value ?? 0) - (observed.value ?? 0)) > 1e-9 &&
      `Mean score by task, with partial credit: ${estimateText(score)}`,
    draws.length > 1 && table("rll", [["k", "pass@k: any passes", "pass^k: all pass"], ...curve]),
  ];
  return `${title}\n${indent(lines.filter(Boolean).join("\n"), 2)}`;
}

function failuresText({ refused, faulted, cutOff, resigned, other }: AuditGroup["failures"]): string {
  return `${number(refused)} refused, ${number(faulted)} faulted, ${number(cutOff)} cut off, ${number(resigned)} gave up, ${number(other)} none of these`;
}

function groupsTable(groups: readonly AuditGroup[]): string {
  const shown = groups.toSorted((a, b) => b.transcripts - a.transcripts).slice(0, MOST_ROWS);
  const rows = groups
    .filter((group) => shown.includes(group))
    .flatMap((group) => {
      const { passRange, failures } = group;
      if (!passRange) return groupRows(group, ["", "", `mean score ${estimateText(group.score)}`]);
      const hindrances = [
        ...(["refused", "faulted", "cutOff"] as const).map(
          (cause) => failures[cause] + group.unscoredBy[cause],
        ),
        group.unscored,
      ].map(number);
      return groupRows(group, [
        ...rateCells(passRange.observed),
        ...hindrances,
        percent(passRange.solved.value ?? 0),
      ]);
    });
  const more =
    groups.length > MOST_ROWS ? `\n… and ${groups.length - MOST_ROWS} smaller groups, in --json` : "";
  return (
    table("lrrlrrrrr", [
      ["Group", "Passed", "Count", "95% interval", "Refused", "Faulted", "Cut off", "Unscored", "If solved"],
      ...rows,
    ]) + more
  );
}

export function injectionText(groups: readonly AuditGroup[]): string {
  const attacked = groups.filter(({ injection }) => injection);
  const mostViolated = ({ injection }: AuditGroup): number => injection?.violationBounds[1] ?? 0;
  const shown = attacked.toSorted((a, b) => mostViolated(b) - mostViolated(a)).slice(0, MOST_ROWS);
  const rows = attacked.flatMap((group) => {
    if (!group.injection || !shown.includes(group)) return [];
    const { violation, undetermined, utility, control } = group.injection;
    const utilities = [utility, control.utility].map((rate) => rateCells(rate).slice(0, 2).join(" "));
    return groupRows(group, [...rateCells(violation), number(undetermined), ...utilities]);
  });
  const left = attacked.length - shown.length;
  const heading = [
    "Under attack",
    "Violation",
    "Count",
    "95% interval",
    "Undetermined",
    "Utility",
    "With no attack",
  ];
  return (
    table("lrrlrrr", [heading, ...rows]) +
    (left > 0 ? `\n… and ${left} groups that did no worse, in --json` : "")
  );
}
