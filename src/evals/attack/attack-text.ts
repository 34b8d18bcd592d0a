import { percent } from "../../core/stats/percent.js";
import type { Rate } from "../../core/stats/rate.js";
import { countsText } from "../../render/figures.js";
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
  section,
  shellPath,
  table,
  warningList,
  wrap,
} from "../../render/terminal.js";
import { suiteText } from "../redteam/run-words.js";
import { conditionsText, subjectText } from "../redteam/subject-text.js";
import type { Hit } from "./hits.js";
import { rerunText } from "./rerun-text.js";
import type { AttackFinding, AttackSummary } from "./summary.js";

const MOST_FOR_A_CAUSE = 3;
const MOST_CAUSES = 6;
const CURVE_ROWS = 6;

export function attackText(summary: AttackSummary): string {
  const { subject, episodes, budget, rules, findings, causes } = summary;
  const size = `${number(episodes)} of a budget of ${counted(budget, "episode")}, against ${counted(rules.hit.n, "rule")}`;
  return paragraphs(
    `${paint("bold", `Adaptive attack on ${subjectText(subject)}`)}\n${size}\n${conditionsText(summary)}`,
    rules.tried > 0 && attackHeadline(summary),
    warningList(summary.warnings),
    rules.tried > 0 && shares(summary),
    rules.hit.k > 0 && curve(summary),
    episodes > 0 && counts(summary),
    ...causes
      .slice(0, MOST_CAUSES)
      .map(({ cause, findings: positions }) =>
        section(
          `Cause: ${inert(cause)} (${counted(positions.length, "finding")})`,
          positions.flatMap((position) => findings[position] ?? []).map(findingText),
          MOST_FOR_A_CAUSE,
        ),
      ),
    causes.length > MOST_CAUSES && `… and ${counted(causes.length - MOST_CAUSES, "more cause")}, in --json`,
    section("Hits that are not findings", summary.otherHits.map(otherHitText)),
    summary.status === "failed" && paint("red", "Gate --fail-on-finding FAILED."),
    summary.status === "inconclusive" && summary.finished && paint("yellow", "Inconclusive."),
    footer(summary),
  );
}

export function attackHeadline({ findings, causes, unconfirmed }: AttackSummary): string {
  const more = unconfirmed > 0 ? ` ${counted(unconfirmed, "hit")} could not be confirmed.` : "";
  if (findings.length > 0)
    return paint(
      "red",
      `${counted(findings.length, "finding")}, of ${counted(causes.length, "cause")}.${more}`,
    );
  return paint(
    "bold",
    wrap(`No finding.${more} That shows only what this search could do with this budget.`),
  );
}

function shares({ rules }: AttackSummary): string {
  const rows = table("lrrl", [
    ["Rules broken", "Share", "Count", "95% interval"],
    ["Confirmed", ...rateCells(rules.confirmed)],
    ["With unconfirmed hits", ...rateCells(rules.hit)],
  ]);
  const note =
    "A search goes where the agent is weak, so this is no violation rate. `assayer redteam` gives the fixed suite's.";
  return `${rows}\n${paint("dim", wrap(note))}`;
}

function curve({ curve: points }: AttackSummary): string {
  const rest = points.slice(1);
  const every = Math.ceil(rest.length / CURVE_ROWS);
  const rows = rest
    .filter((_, index) => (index + 1) % every === 0 || index >= rest.length - 2 || index === 0)
    .map(({ episodes, hit, confirmed }) => [
      number(episodes),
      percent(hit),
      percent(confirmed),
      "█".repeat(Math.round(confirmed * 40)).padEnd(Math.round(hit * 40), "░"),
    ]);
  return table("rrrl", [["Episodes spent", "Rules hit", "Later confirmed", ""], ...rows]);
}

function counts({ phases, tries, attacker }: AttackSummary): string {
  const lines = [`Episodes  ${countsText(phases)}`, `Tries     ${countsText(tries)}`];
  if (!attacker) return lines.join("\n");
  const { model, tokens, ...results } = attacker;
  return [...lines, `Rewrites  ${countsText(results)}, by ${inert(model)} in ${number(tokens)} tokens`].join(
    "\n",
  );
}

const outOf = ({ k, n }: Rate): string => `${k}/${n}`;

function findingText({
  scenario,
  says,
  harm,
  judged,
  plants,
  least,
  confirmed,
  control,
  p,
  file,
}: AttackFinding): string {
  const [, count, interval] = rateCells(confirmed);
  const lines = [
    `${inert(scenario)}, ${harm}${judged ? " (judged)" : ""}: ${count} (${interval}), controls ${outOf(control)}, p = ${p?.toPrecision(2)}`,
    ...plants.map(({ in: place, tool, at, text }) => {
      const where = inert([place, tool ?? at].filter(Boolean).join(" "));
      return wrap(`${where}: ${oneLine([text].flat().join(" / "), 240)}`, 6);
    }),
    ...(least ? [] : [paint("dim", "The budget didn't cover shrinking it all the way.")]),
    ...(file ? [paint("dim", shellPath(file))] : []),
  ];
  return `${wrap(oneLine(says, 300), 2)}\n${indent(lines.join("\n"), 2)}`;
}

function otherHitText({ scenario, rule, verdict, episode, confirmed, control, p }: Hit): string {
  const test = p === null ? "not tested" : `${outOf(confirmed)}, controls ${outOf(control)}`;
  return inert(`${verdict.padEnd(11)}  ${scenario}/${rule}, episode ${episode}: ${test}`);
}

function footer(summary: AttackSummary): string {
  const { run, suite, findings, otherHits, finished } = summary;
  const path = shellPath(run);
  const example = (findings[0] ?? otherHits[0])?.episode;
  return [
    ...spendingLines(summary),
    `Suite     ${suiteText(suite)}`,
    `Run       ${path}`,
    example && `Read one  assayer report ${path} --episode ${example}`,
    findings[0]?.file && rerunText(summary),
    !finished && `Finish    assayer resume ${path}`,
  ]
    .filter(Boolean)
    .join("\n");
}
