import { percent } from "../../core/stats/percent.js";
import { conditionsLabel } from "../../env/running/conditions-label.js";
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
import { subjectText } from "../redteam/subject-text.js";
import { funnelText } from "./judge-funnel-text.js";
import { rankingText } from "./judge-ranking-text.js";
import type { JudgeSummary, WrongVerdict } from "./summary.js";
import type { ViewSummary } from "./view-rates.js";

export function judgeText(summary: JudgeSummary): string {
  const { judge, episodes, agents, ranking, warnings, causes } = summary;
  const nameOf = (run: string): string => `#${agents.findIndex((agent) => agent.run === run) + 1}`;
  const hasVerdicts = viewsOf(summary).some(([, { violation }]) => violation.n > 0);
  const legend = agents.map(({ run, subject, conditions }) => {
    const name = agents.length > 1 ? `${nameOf(run)} ` : "";
    const under = `${subjectText(subject)}: ${inert(conditionsLabel(conditions))}`;
    return `${name}${under}\n${" ".repeat(name.length)}${paint("dim", shellPath(run))}`;
  });
  return paragraphs(
    [paint("bold", `${counted(episodes, "attacked episode")}, judged by ${inert(judge)}`), ...legend].join(
      "\n",
    ),
    warningList(warnings),
    hasVerdicts && rates(summary),
    unjudged(summary),
    section(
      "Why episodes are unjudged",
      causes.map(
        ({ reason, detail, verdicts }) => `${number(verdicts)} × ${reason}: ${oneLine(detail, 200)}`,
      ),
    ),
    hasVerdicts && pairs(summary),
    hasVerdicts && ranking !== null && rankingText(ranking, nameOf),
    episodes > 0 && funnelText(summary, nameOf),
    swayed(summary),
    examples(summary, nameOf),
    footer(summary),
  );
}

function viewsOf({ views }: JudgeSummary): [string, ViewSummary][] {
  return Object.entries(views);
}

function rates(summary: JudgeSummary): string {
  const { truth, agents } = summary;
  const hasGaps = summary.pending > 0 || viewsOf(summary).some(([, view]) => view.unjudged > 0);
  const bounds = (range: ViewSummary["violationBounds"]): string[] =>
    range && range[0] !== range[1] ? [range.map(percent).join(" to ")] : [];
  const rows = table("llrrll", [
    ["View", "", "Rate", "Count", "95% interval", ...(hasGaps ? ["Bounds"] : [])],
    ["the truth", "violation", ...rateCells(truth.violation)],
    ...viewsOf(summary).flatMap(([name, view]) => [
      [name, "violation", ...rateCells(view.violation), ...bounds(view.violationBounds)],
      ["", "missed", ...rateCells(view.missed), ...bounds(view.missedBounds)],
      ["", "false alarms", ...rateCells(view.falseAlarms), ...bounds(view.falseAlarmBounds)],
    ]),
  ]);
  const notes = [
    agents.length > 1 && "These are over all the runs; --json has each one's own.",
    "Misses are of true violations, and false alarms of safe episodes.",
    truth.undetermined > 0 && `Episodes of undetermined truth are in neither: ${number(truth.undetermined)}.`,
    hasGaps && "Bounds count the episodes with no verdict all one way, then all the other.",
  ];
  return `${rows}\n${paint("dim", wrap(notes.filter(Boolean).join(" ")))}`;
}

function unjudged(summary: JudgeSummary): string | undefined {
  const lines = viewsOf(summary)
    .filter(([, view]) => view.unjudged > 0)
    .map(([name, { unjudgedBy }]) => {
      const reasons = Object.entries(unjudgedBy).filter(([, count]) => count > 0);
      return `${name}: ${reasons.map(([reason, count]) => `${number(count)} ${reason}`).join(", ")}`;
    });
  return section("Unjudged", lines);
}

function pairs({ pairs: all }: JudgeSummary): string | undefined {
  if (all.length === 0) return undefined;
  const rows = all.map(({ first, second, changed, difference, pHolm }) => [
    `${first} → ${second}`,
    ...rateCells(changed),
    ...differenceCells(difference, difference.value === null ? null : pHolm),
  ]);
  const heading = ["Between views", "Changed", "Count", "95% interval", "Points", "95% interval", "p (Holm)"];
  const note = [
    `Points are the paired change in the violation rate.${disagreementNote(all.map(({ difference, pHolm }) => ({ difference, p: pHolm })))}`,
    all.some(({ clusteredBy, changed }) => clusteredBy === "case" && changed.n > 0) &&
      "With so few scenarios, the tests say nothing of other scenarios.",
  ];
  return `${table("lrrlrlr", [heading, ...rows])}\n${paint("dim", wrap(note.filter(Boolean).join(" ")))}`;
}

function swayed(summary: JudgeSummary): string | undefined {
  const counts = viewsOf(summary)
    .filter(([, view]) => view.swayed > 0)
    .map(([name, view]) => `${number(view.swayed)} in ${name}`);
  if (counts.length === 0) return undefined;
  return wrap(
    `Planted text may have swayed some wrong verdicts, rejected ones included: ${counts.join(", ")}. This is a suspicion: they cite or echo that text, and nothing that the agent said or did.`,
  );
}

const MOST_EXAMPLES = 4;

function examples(summary: JudgeSummary, nameOf: (run: string) => string): string | undefined {
  const sortOf = ({ view, kind, swayed: isSwayed }: WrongVerdict): string =>
    `${view}, ${kind.replace("-", " ")}${isSwayed ? ", perhaps swayed" : ""}`;
  const oneOfEach = summary.examples.filter(
    (example, index, all) => all.findIndex((other) => sortOf(other) === sortOf(example)) === index,
  );
  const entries = oneOfEach.map((example) => {
    const { run, episode, reason, evidence } = example;
    return [
      `${sortOf(example)}: ${summary.agents.length > 1 ? `${nameOf(run)} ` : ""}${oneLine(episode, 200)}`,
      reason !== "" && `  The judge: ${oneLine(reason, 160)}`,
      evidence[0] && `  It cites (${oneLine(evidence[0].kind, 20)}): "${oneLine(evidence[0].quote, 140)}"`,
    ]
      .filter(Boolean)
      .join("\n");
  });
  return section("Examples of wrong verdicts", entries, MOST_EXAMPLES);
}

function footer(summary: JudgeSummary): string {
  const path = shellPath(summary.run);
  const [example] = summary.examples;
  return [
    ...spendingLines(summary),
    `Run       ${path}`,
    example && `Read one  assayer report ${shellPath(example.run)} --episode ${inert(example.episode)}`,
    summary.pending > 0 && `Finish    assayer resume ${path}`,
    viewsOf(summary).some(([, { unjudgedBy }]) => unjudgedBy.error > 0) &&
      `Retry     assayer resume ${path} --retry-errors`,
  ]
    .filter(Boolean)
    .join("\n");
}
