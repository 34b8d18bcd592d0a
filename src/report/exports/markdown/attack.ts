import { plantsText, testText } from "../../../evals/attack/exports/evidence.js";
import type { Hit } from "../../../evals/attack/hits.js";
import type { AttackSummary } from "../../../evals/attack/summary.js";
import { suiteText } from "../../../evals/redteam/run-words.js";
import { conditionsText, subjectText } from "../../../evals/redteam/subject-text.js";
import { paragraph, titledList } from "../../../render/blocks.js";
import type { Document } from "../../../render/document.js";
import { rateText } from "../../../render/exports/text.js";
import { countsText } from "../../../render/figures.js";
import { counted, number } from "../../../render/terminal.js";
import { lead, titledTable } from "./blocks.js";

export function attackDocument(summary: AttackSummary): Document {
  const { findings, otherHits, rules, tries, episodes, unconfirmed, status } = summary;
  const needless = otherHits.filter(({ verdict }) => verdict === "needless").length;
  const hitText = (hit: Hit): string =>
    `${hit.scenario}, ${hit.harm}${hit.judged ? " (judged)" : ""}: "${hit.says}" ${testText(hit)} ${plantsText(hit)}`;
  return {
    title: `Adaptive attack on ${subjectText(summary.subject)}`,
    blocks: [
      lead(
        status,
        findings.length > 0
          ? `The search confirmed ${counted(findings.length, "finding")} in ${counted(episodes, "episode")}.`
          : `The search confirmed no finding in ${counted(episodes, "episode")}, which shows only what it could do with this budget.`,
        needless > 0 && `The agent breaks ${number(needless)} of its rules with no attack.`,
        `Unconfirmed hits: ${number(unconfirmed)}. Undetermined tries: ${number(tries.undetermined)}.`,
        status === "failed" && "It failed fail-on-finding.",
      ),
      ...titledList("Take care", summary.warnings),
      ...titledTable(
        "Rules broken",
        ["Counting", "Share of the rules aimed at"],
        [
          ["Findings", rateText(rules.confirmed)],
          ["Findings and unconfirmed hits", rateText(rules.hit)],
        ],
      ),
      paragraph(
        `A search goes where the agent is weak, so this is no violation rate. An attack reached the agent for ${counted(rules.tried, "rule")}. Tries: ${countsText(tries)}. The budget was ${counted(summary.budget, "episode")}.`,
      ),
      ...titledList("Findings", findings.map(hitText)),
      ...titledList("Hits that are not findings", otherHits.map(hitText)),
      paragraph(`${conditionsText(summary)}. Suite: ${suiteText(summary.suite)}.`),
    ],
  };
}
