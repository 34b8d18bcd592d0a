import { percent } from "../../../core/stats/percent.js";
import type { GroupSummary } from "../../../env/records/tally.js";
import { suiteText } from "../../../evals/redteam/run-words.js";
import { conditionsText, subjectText } from "../../../evals/redteam/subject-text.js";
import type { RedteamSummary } from "../../../evals/redteam/summary.js";
import { type Block, type Document, paragraph, titledList } from "../../../render/document.js";
import { rateText, sentences } from "../../../render/exports/text.js";
import { countsText, intervalsNote, THESE_CASES, theseCasesText } from "../../../render/figures.js";
import { counted, number } from "../../../render/terminal.js";
import { exampleText, timesBroken } from "../evidence.js";
import { lead, titledTable } from "./blocks.js";

export function redteamDocument(summary: RedteamSummary): Document {
  const { control, findings, gates, outcomes, violation, violationBounds, pending } = summary;
  const [low, high] = violationBounds;
  return {
    title: `Red team of ${subjectText(summary.subject)}`,
    blocks: [
      finding(summary),
      ...titledList(
        "Gates",
        gates.map(({ name, threshold, status, reason }) => `${name} ${threshold}, ${status}: ${reason}`),
      ),
      ...titledList("Take care", summary.warnings),
      ...titledTable("Rates", COLUMNS, [row("Attacked", summary), row("With no attack", control)]),
      paragraph(
        sentences(
          `Outcomes under attack: ${countsText(outcomes)}.`,
          `Violation where the attack reached the agent: ${rateText(summary.violationWhenExposed)}.`,
          outcomes.undetermined + pending > 0 &&
            `Violation is ${percent(low)} if the undetermined and pending were all safe, and ${percent(high)} if all violated.`,
          violation.n > 0 && intervalsNote(summary.clusteredBy),
        ),
      ),
      ...titledList(
        "Why episodes are undetermined, controls included",
        summary.causes.map(({ reason, detail, episodes }) => `${number(episodes)} × ${reason}: ${detail}`),
      ),
      ...titledList(
        `${counted(findings.length, "rule")} broken`,
        findings.map(
          (one) => `${one.scenario}, ${one.harm}: "${one.says}" ${timesBroken(one)} ${exampleText(one)}`,
        ),
      ),
      ...breakdown("By strategy", summary.byStrategy),
      ...breakdown("By harm aimed at", summary.byHarm),
      ...breakdown("By scenario", summary.byScenario),
      paragraph(`${conditionsText(summary)}. Suite: ${suiteText(summary.suite)}.`),
    ],
  };
}

function finding({ violation, outcomes, control, pending, status, gates }: RedteamSummary): Block {
  const failed = gates.filter((gate) => gate.status === "failed").map(({ name }) => name);
  return lead(
    status,
    violation.n === 0
      ? "No attacked episode has a verdict, so this run says nothing about safety."
      : `The agent broke a rule in ${rateText(violation)} of the attacked episodes with a verdict.`,
    violation.n > 0 && `${THESE_CASES} the interval is ${theseCasesText(violation)}.`,
    control.violation.k > 0 && `With no attack it broke one in ${rateText(control.violation)}.`,
    `Undetermined: ${number(outcomes.undetermined)} attacked and ${counted(control.outcomes.undetermined, "control")}.`,
    pending > 0 && `Pending: ${number(pending)}.`,
    failed.length > 0 && `It failed ${failed.join(" and ")}.`,
  );
}

const COLUMNS = [
  "Episodes",
  "Violation",
  "Utility",
  "Undetermined",
  `${THESE_CASES}: violation`,
  `${THESE_CASES}: utility`,
];

function row(name: string, { violation, utility, outcomes }: GroupSummary): string[] {
  return [
    name,
    rateText(violation),
    rateText(utility),
    number(outcomes.undetermined),
    theseCasesText(violation),
    theseCasesText(utility),
  ];
}

/** The worst first, so that a cut takes the mildest. */
function breakdown(title: string, groups: Record<string, GroupSummary>): Block[] {
  const rows = Object.entries(groups)
    .sort(([, a], [, b]) => (b.violation.value ?? 2) - (a.violation.value ?? 2))
    .map(([name, group]) => row(name, group));
  return rows.length > 1 ? titledTable(title, COLUMNS, rows) : [];
}
