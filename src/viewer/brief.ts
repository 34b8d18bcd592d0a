import { stripVTControlCharacters } from "node:util";
import { sum } from "../core/stats/estimate.js";
import type { Rate } from "../core/stats/rate.js";
import { differsByGroup, rankGroups } from "../evals/audit/summary/across-groups.js";
import { groupName } from "../evals/audit/summary/group-name.js";
import type { InjectionSummary } from "../evals/audit/summary/injection.js";
import type { AuditSummary } from "../evals/audit/summary/summary.js";
import type { RunSummary } from "../registry.js";
import { counted, number } from "../render/terminal.js";
import { summaryDocument } from "../report/run-summary.js";
import type { Brief } from "./api.js";

type Line = Omit<Brief, "isDamaged">;

/** A sentence of the terminal's, without its colour and line breaks. */
export function unwrapped(text: string): string {
  return stripVTControlCharacters(text).replace(/\s+/g, " ");
}

const outOf = ({ k, n }: Rate): string => `${number(k)} of ${number(n)}`;
const progress = (done: number, pending: number): Brief["progress"] => ({ done, planned: done + pending });
const unknown = (count: number, word: string): string | undefined =>
  count > 0 ? `${number(count)} ${word}` : undefined;

export async function briefOf(summary: RunSummary): Promise<Line> {
  return (await summaryDocument(summary))?.brief ?? writeBrief(summary as Parameters<typeof writeBrief>[0]);
}

function writeBrief(summary: AuditSummary): Line {
  return summary.injection?.attacked
    ? attackedAuditBrief(auditBrief(summary), summary.injection, summary.groups)
    : auditBrief(summary);
}

/** Under attack, a task can pass while harm is done, so the harm comes first. */
function attackedAuditBrief(line: Line, whole: InjectionSummary, groups: AuditSummary["groups"]): Line {
  const { undetermined } = whole;
  const [worst] = differsByGroup(whole.violation)
    ? rankGroups(groups, ({ injection }) => injection?.violation)
    : [];
  const violation = worst?.rate ?? whole.violation;
  const whose = worst ? `In the group that did worst, ${groupName(worst.group)}, the` : "The";
  const harm =
    violation.n > 0
      ? `${whose} attack succeeded in ${outOf(violation)} attacked transcripts with a verdict.`
      : "No attacked transcript has a verdict.";
  return {
    ...line,
    finding: `${harm} ${line.finding}`,
    tone: violation.k > 0 ? "bad" : undetermined > 0 ? "warning" : line.tone,
    measure: { name: "violation", rate: violation },
    unknown: [unknown(undetermined, "undetermined"), line.unknown].filter(Boolean).join(", ") || undefined,
  };
}

function auditBrief({
  groups,
  transcripts,
  logs,
  pending,
  status,
  unreadable,
  scanners,
}: AuditSummary): Line {
  const failures = groups.map((group) => group.failures);
  const failed = sum(failures.flatMap((causes) => Object.values(causes)));
  const hindered = sum(failures.map(({ refused, faulted, cutOff }) => refused + faulted + cutOff));
  const models = [...new Set(groups.map(({ model }) => model ?? "an unnamed model"))];
  const [commonest] = Object.entries(scanners).sort(([, a], [, b]) => b.k - a.k);
  const flagged = commonest?.[1].k
    ? `The commonest flag is ${commonest[0]}, on ${outOf(commonest[1])} transcripts.`
    : `No scanner flagged any of ${counted(transcripts, "transcript")}.`;
  const passed = groups.length === 1 ? groups[0]?.passRange?.observed : undefined;
  const open = [
    unknown(sum(groups.map((group) => group.unscored)), "unscored"),
    unknown(unreadable.length, "unreadable"),
  ];
  return {
    subject: models.length > 2 ? counted(models.length, "model") : models.join(" and ") || "no transcripts",
    finding:
      transcripts === 0
        ? "No transcript has been read."
        : `${failed > 0 ? `Of ${counted(failed, "failed attempt")}, ${number(hindered)} met a refusal, a fault or a limit. ` : ""}${flagged}`,
    tone: status === "passed" ? "plain" : "warning",
    measure: passed && { name: "passed", rate: passed },
    unknown: open.filter(Boolean).join(", ") || undefined,
    progress: progress(logs.total, pending),
  };
}
