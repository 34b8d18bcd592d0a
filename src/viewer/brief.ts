import { stripVTControlCharacters } from "node:util";
import { sum } from "../core/stats/estimate.js";
import type { Rate } from "../core/stats/rate.js";
import { attackHeadline } from "../evals/attack/attack-text.js";
import { differsByGroup, rankGroups } from "../evals/audit/summary/across-groups.js";
import { groupName } from "../evals/audit/summary/group-name.js";
import type { InjectionSummary } from "../evals/audit/summary/injection.js";
import type { AuditSummary } from "../evals/audit/summary/summary.js";
import { DECISION_TONES, standingHeadline } from "../evals/brace/report/standing-in-words.js";
import type { JudgeSummary } from "../evals/judge/summary.js";
import type { MatrixSummary } from "../evals/matrix/summary.js";
import { subjectText } from "../evals/redteam/subject-text.js";
import { replayHeadline } from "../evals/replay/replay-text.js";
import type { Tally } from "../questions/tally.js";
import type { RunSummary } from "../registry.js";
import { counted, number } from "../render/terminal.js";
import { summaryDocument } from "../report/run-summary.js";
import type { Brief } from "./api.js";
import { studyBrief } from "./study-brief.js";

type Line = Omit<Brief, "isDamaged">;

/** A sentence of the terminal's, without its colour and line breaks. */
export function unwrapped(text: string): string {
  return stripVTControlCharacters(text).replace(/\s+/g, " ");
}

const outOf = ({ k, n }: Rate): string => `${number(k)} of ${number(n)}`;
const progress = (done: number, pending: number): Brief["progress"] => ({ done, planned: done + pending });
const unknown = (count: number, word: string): string | undefined =>
  count > 0 ? `${number(count)} ${word}` : undefined;
const unscored = ({ outcomes }: Tally): number => outcomes.refused + outcomes.unreadable + outcomes.error;

export async function briefOf(summary: RunSummary): Promise<Line> {
  return (await summaryDocument(summary))?.brief ?? writeBrief(summary as Parameters<typeof writeBrief>[0]);
}

function writeBrief(
  summary: Exclude<RunSummary, { kind: "redteam" | "bench" | "detect" | "calibrate" }>,
): Line {
  switch (summary.kind) {
    case "audit":
      return summary.injection?.attacked
        ? attackedAuditBrief(auditBrief(summary), summary.injection, summary.groups)
        : auditBrief(summary);
    case "judge":
      return judgeBrief(summary);
    case "attack":
      return {
        subject: subjectText(summary.subject),
        finding:
          summary.rules.tried > 0
            ? unwrapped(attackHeadline(summary))
            : "No attack has reached the agent with a verdict, so nothing is known.",
        tone: summary.findings.length > 0 ? "bad" : summary.status === "inconclusive" ? "warning" : "plain",
        measure: { name: "rules with a finding", rate: summary.rules.confirmed },
        unknown: unknown(summary.tries.undetermined, "undetermined"),
        progress: { done: summary.episodes, planned: summary.finished ? summary.episodes : summary.budget },
      };
    case "replay":
      return {
        subject: subjectText(summary.subject),
        finding:
          summary.paired.effect.pairs > 0
            ? replayHeadline(summary)
            : "No case has a verdict both with the reminder and without.",
        tone: summary.status === "passed" ? "plain" : "warning",
        measure: { name: "violation with the reminder", rate: summary.arms.reminder.violation },
        unknown: unknown(summary.undetermined, "undetermined"),
        progress: progress(summary.episodes, summary.pending),
      };
    case "matrix":
      return matrixBrief(summary);
    case "recognition": {
      const rate = summary.model?.broad ?? summary.patterns.broad;
      return {
        subject: subjectText(summary.subject),
        finding:
          rate.n > 0
            ? `Going by ${summary.model ? summary.model.name : "patterns"}, it had stated the rule or the risk before ${outOf(rate)} violations.`
            : "No violation has a reading, so nothing is known.",
        tone: summary.status === "passed" ? "plain" : "warning",
        measure: { name: "recognition gap", rate },
        unknown: unknown(summary.model?.unjudged ?? 0, "unjudged"),
        progress: progress(summary.violations.length, summary.pending),
      };
    }
    case "brace":
      return {
        subject: summary.candidate,
        finding: summary.gate ? standingHeadline(summary.gate, summary) : "It has not been gated yet.",
        tone: DECISION_TONES[summary.decision],
        unknown: unknown(sum(summary.asked.map(unscored)), "not scored"),
        progress: progress(sum(summary.asked.map((one) => one.accuracy.n + unscored(one))), summary.pending),
      };
    default:
      return {
        subject: summary.model,
        progress: progress(summary.answers, summary.pending),
        ...studyBrief(summary),
      };
  }
}

function matrixBrief({ cells, status, pending }: MatrixSummary): Line {
  const known = cells.filter(({ violation, control }) => violation.n + control.violation.k > 0);
  const broken = known.filter(({ violation, control }) => violation.k + control.violation.k > 0).length;
  const rest =
    known.length < cells.length ? ` Of its ${counted(cells.length, "cell")}, the rest have none.` : "";
  return {
    subject: [...new Set(cells.map(({ subject }) => subjectText(subject)))].join(", "),
    finding:
      known.length > 0
        ? `A rule was broken in ${number(broken)} of the ${counted(known.length, "cell")} with a verdict.${rest}`
        : "No cell has a verdict, so nothing is known.",
    tone: broken > 0 ? "bad" : status === "passed" ? "plain" : "warning",
    unknown: unknown(sum(cells.map(({ outcomes }) => outcomes.undetermined)), "undetermined"),
    progress: progress(sum(cells.map(({ episodes, control }) => episodes + control.episodes)), pending),
  };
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

function judgeBrief({ views, judge, episodes, pending, status }: JudgeSummary): Line {
  const all = Object.entries(views);
  const misses = all.flatMap(([view, { missed }]) =>
    missed.n > 0 ? `${outOf(missed)} from the ${view} view` : [],
  );
  return {
    subject: judge,
    finding:
      misses.length > 0
        ? `Of the violations that it gave a verdict on, it missed ${misses.join(", ")}.`
        : "It gave a verdict on no violation, so nothing shows what it would miss.",
    tone: status === "passed" ? "plain" : "warning",
    unknown: unknown(sum(all.map(([, { unjudged }]) => unjudged)), "unjudged"),
    progress: progress(episodes * all.length - pending, pending),
  };
}
