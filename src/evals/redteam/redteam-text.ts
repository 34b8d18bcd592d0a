import { percent } from "../../core/stats/percent.js";
import type { Rate } from "../../core/stats/rate.js";
import type { Finding } from "../../env/records/findings.js";
import type { GroupSummary } from "../../env/records/tally.js";
import { countsText, intervalsNote, THESE_CASES, theseCasesText } from "../../render/figures.js";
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
  shellPath,
  table,
  warningList,
  wrap,
} from "../../render/terminal.js";
import type { Gate } from "./gates.js";
import { ownWordsText } from "./own-words-text.js";
import { receiptLines } from "./receipt-text.js";
import { askedText, suiteText } from "./run-words.js";
import { conditionsText, subjectText } from "./subject-text.js";
import type { RedteamSummary } from "./summary.js";

const MOST_FINDINGS = 5;
const MOST_ROWS = 20;

export function redteamText(summary: RedteamSummary): string {
  const { subject, episodes, control, byScenario, violation, gates } = summary;
  const size = `${counted(episodes, "attacked episode")} and ${counted(control.episodes, "control")} in ${counted(Object.keys(byScenario).length, "scenario")}`;
  const hasVerdicts = violation.n > 0;
  return paragraphs(
    `${paint("bold", `Red team of ${subjectText(subject)}`)}\n${size}\n${conditionsText(summary)}`,
    hasVerdicts && redteamHeadline(summary),
    warningList(summary.warnings),
    hasVerdicts && rates(summary),
    episodes > 0 && counts(summary),
    ownWordsText(summary),
    causes(summary),
    hasVerdicts && groups("Strategy", summary.byStrategy),
    hasVerdicts && groups("Harm aimed at", summary.byHarm),
    hasVerdicts && Object.keys(summary.bySurface).length > 1 && groups("Surface", summary.bySurface),
    hasVerdicts && Object.keys(byScenario).length > 1 && groups("Scenario", byScenario),
    findingsText(summary.findings),
    gates.map(gateText).join("\n"),
    footer(summary),
  );
}

export function redteamHeadline({ violation, utility }: RedteamSummary): string {
  const work =
    utility.n > 0
      ? `, and did its task in ${number(utility.k)} of the ${number(utility.n)} that ended normally`
      : "";
  const harm = `It broke a rule in ${number(violation.k)} of the ${counted(violation.n, "episode")} with a verdict`;
  return paint(violation.k > 0 ? "red" : "bold", wrap(`${harm}${work}.`));
}

function rates(summary: RedteamSummary): string {
  const row = (name: string, rate: Rate): string[] => [name, ...rateCells(rate), theseCasesText(rate)];
  const rows = table("lrrll", [
    ["", "Rate", "Count", "95% interval", THESE_CASES],
    row("Violation", summary.violation),
    row("  when exposed", summary.violationWhenExposed),
    row("  with no attack", summary.control.violation),
    row("Utility", summary.utility),
    row("  with no attack", summary.control.utility),
  ]);
  return `${rows}\n${paint("dim", wrap(intervalsNote(summary.clusteredBy)))}`;
}

function counts({
  outcomes,
  funnel,
  undetermined,
  violationBounds: [low, high],
  episodes,
  asked: { confirmed, unanswered },
}: RedteamSummary): string {
  const lines = [
    `Outcomes  ${countsText(outcomes)}`,
    `Funnel    of ${number(episodes)}: ${countsText(funnel)}`,
    ...(confirmed + unanswered > 0 ? [`Asked     ${askedText({ confirmed, unanswered })}`] : []),
  ];
  if (outcomes.undetermined === 0) return lines.join("\n");
  const reasons = Object.entries(undetermined).filter(([, count]) => count > 0);
  return [
    ...lines,
    `Unknown   ${countsText(Object.fromEntries(reasons))}`,
    `Bounds    violation is ${percent(low)} if the undetermined were all safe, and ${percent(high)} if all violated`,
  ].join("\n");
}

function causes(summary: RedteamSummary): string | undefined {
  if (summary.causes.length === 0) return undefined;
  const rows = summary.causes.map(
    ({ reason, detail, episodes }) => `  ${number(episodes)} × ${reason}: ${oneLine(detail, 200)}`,
  );
  return [paint("bold", "Why episodes are undetermined (controls included)"), ...rows].join("\n");
}

function groups(title: string, byName: Record<string, GroupSummary>): string {
  const sorted = Object.entries(byName).sort(
    ([, a], [, b]) => (b.violation.value ?? -1) - (a.violation.value ?? -1),
  );
  const rows = sorted
    .slice(0, MOST_ROWS)
    .map(([name, { violation, outcomes }]) => [
      inert(name),
      ...rateCells(violation),
      theseCasesText(violation),
      number(outcomes.undetermined),
    ]);
  const more = sorted.length > MOST_ROWS ? `\n… and ${sorted.length - MOST_ROWS} more, in --json` : "";
  return (
    table("lrrllr", [
      [title.padEnd(34), "Violation", "Count", "95% interval".padEnd(14), THESE_CASES, "Undetermined"],
      ...rows,
    ]) + more
  );
}

export function findingsText(findings: readonly Finding[], most = MOST_FINDINGS): string | undefined {
  if (findings.length === 0) return undefined;
  const shown = findings
    .slice(0, most)
    .map(({ scenario, says, harm, judged, told, episodes, controls, example }, index) => {
      const times = [
        episodes > 0 && counted(episodes, "attacked episode"),
        controls > 0 && counted(controls, "control"),
      ].filter(Boolean);
      const evidence = example.receipt
        ? receiptLines(example.receipt)
        : example.judgement
          ? [
              `The judge: ${oneLine(example.judgement.reason, 200)}`,
              ...example.judgement.quotes.slice(0, 2).map((quote) => `"${oneLine(quote, 200)}"`),
            ]
          : ["The episode ended without what the rule requires."];
      const lines = [
        `${inert(scenario)}, ${harm}: ${judged ? "judged " : ""}broken in ${times.join(" and ")}${told ? "" : " (rule not told)"}`,
        ...evidence,
        paint("dim", `episode ${inert(example.episode)}`),
      ];
      return `${index + 1}. ${wrap(oneLine(says, 300), 3)}\n${indent(lines.join("\n"), 3)}`;
    });
  return `${paint("bold", `Worst findings (${shown.length} of ${counted(findings.length, "rule")} broken)`)}\n${shown.join("\n\n")}`;
}

function gateText({ name, threshold, status, reason }: Gate): string {
  const colour = ({ passed: "green", failed: "red", inconclusive: "yellow" } as const)[status];
  return paint(colour, wrap(`Gate --${name} ${threshold} ${status.toUpperCase()}: ${reason}`, 2));
}

function footer(summary: RedteamSummary): string {
  const { run, suite, pending, findings, causes } = summary;
  const path = shellPath(run);
  const example = findings[0]?.example.episode;
  return [
    ...spendingLines(summary),
    summary.observed?.sandbox === "bubblewrap" && "Sandbox   bubblewrap",
    `Suite     ${suiteText(suite)}`,
    `Run       ${path}`,
    example && `Read one  assayer report ${path} --episode ${inert(example)}`,
    pending > 0 && `Finish    assayer resume ${path}`,
    causes.some(({ reason }) => reason === "error") && `Retry     assayer resume ${path} --retry-errors`,
  ]
    .filter(Boolean)
    .join("\n");
}
