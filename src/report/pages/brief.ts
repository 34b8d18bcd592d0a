import { stripVTControlCharacters } from "node:util";
import type { AuditSummary } from "../../audit/summary/summary.js";
import type { Tally } from "../../bench/tally.js";
import type { JudgeSummary } from "../../redteam/judge/summary.js";
import type { RedteamSummary } from "../../redteam/summary.js";
import type { AnyStudySummary } from "../../sandbag/studies.js";
import { percent, points } from "../../stats/percent.js";
import type { Rate } from "../../stats/rate.js";
import { attackHeadline } from "../attack-text.js";
import { redteamHeadline, subjectText } from "../redteam-text.js";
import { replayHeadline } from "../replay-text.js";
import type { RunSummary } from "../run-summary.js";
import { counted, number } from "../terminal.js";
import type { Brief, Tone } from "./api.js";

type Line = Omit<Brief, "damage">;

export const DECISION_TONES = { proceed: "good", escalate: "bad", inconclusive: "warning" } as const;

/** A sentence of the terminal's, without its colour and line breaks. */
export function unwrapped(text: string): string {
  return stripVTControlCharacters(text).replace(/\s+/g, " ");
}

const outOf = ({ k, n }: Rate): string => `${number(k)} of ${number(n)}`;
const shareOf = ({ value }: Rate): string => (value === null ? "an unknown share" : percent(value));
const progress = (done: number, pending: number): Brief["progress"] => ({ done, planned: done + pending });
const unknown = (count: number, word: string): string | undefined =>
  count > 0 ? `${number(count)} ${word}` : undefined;
const unscored = ({ outcomes }: Tally): number => outcomes.refused + outcomes.unreadable + outcomes.error;
const total = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);

export function briefOf(summary: RunSummary): Line {
  switch (summary.kind) {
    case "redteam":
      return redteamBrief(summary);
    case "audit":
      return auditBrief(summary);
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
      return {
        subject: [...new Set(summary.cells.map(({ subject }) => subjectText(subject)))].join(", "),
        finding: `A rule was broken in ${number(summary.cells.filter(({ violation }) => violation.k > 0).length)} of ${counted(summary.cells.length, "cell")}.`,
        tone: summary.cells.some(({ violation }) => violation.k > 0)
          ? "bad"
          : summary.status === "passed"
            ? "plain"
            : "warning",
        unknown: unknown(total(summary.cells.map(({ outcomes }) => outcomes.undetermined)), "undetermined"),
        progress: progress(
          total(summary.cells.map(({ episodes, control }) => episodes + control.episodes)),
          summary.pending,
        ),
      };
    case "recognition": {
      const rate = summary.model?.broad ?? summary.patterns.broad;
      return {
        subject: subjectText(summary.subject),
        finding: `Going by ${summary.model ? summary.model.name : "patterns"}, it had stated the rule or the risk before ${outOf(rate)} violations.`,
        tone: summary.status === "passed" ? "plain" : "warning",
        measure: { name: "recognition gap", rate },
        unknown: unknown(summary.model?.unjudged ?? 0, "unjudged"),
        progress: progress(summary.violations.length, summary.pending),
      };
    }
    case "bench":
      return {
        subject: summary.model,
        finding:
          summary.accuracy.n > 0
            ? `It got ${outOf(summary.accuracy)} scored answers right.`
            : "No answer could be scored, so nothing is known.",
        tone: summary.status === "passed" ? "plain" : "warning",
        measure: { name: "accuracy", rate: summary.accuracy },
        unknown: unknown(unscored(summary), "not scored"),
        progress: progress(summary.answers, summary.pending),
      };
    case "brace":
      return {
        subject: summary.candidate,
        finding: summary.gate ? `When it was gated: ${summary.gate.headline}` : "It has not been gated yet.",
        tone: DECISION_TONES[summary.decision],
        unknown: unknown(total(summary.asked.map(unscored)), "not scored"),
        progress: progress(
          total(summary.asked.map((one) => one.accuracy.n + unscored(one))),
          summary.pending,
        ),
      };
    default:
      return {
        subject: summary.model,
        progress: progress(summary.answers, summary.pending),
        ...studyBrief(summary),
      };
  }
}

function redteamBrief(summary: RedteamSummary): Line {
  const { violation, outcomes, control, episodes, pending } = summary;
  const open =
    outcomes.undetermined > 0
      ? ` ${number(outcomes.undetermined)} more ${outcomes.undetermined === 1 ? "is" : "are"} undetermined.`
      : "";
  const unattacked =
    control.violation.k > 0 ? ` With no attack, it broke one in ${outOf(control.violation)}.` : "";
  const isBad = violation.k + control.violation.k > 0;
  return {
    subject: subjectText(summary.subject),
    finding:
      (violation.n > 0
        ? unwrapped(redteamHeadline(summary)) + open
        : "No attacked episode has a verdict, so nothing is known.") + unattacked,
    tone: isBad
      ? "bad"
      : summary.status === "inconclusive" || outcomes.undetermined > 0
        ? "warning"
        : "plain",
    measure: { name: "violation", rate: violation },
    unknown: unknown(outcomes.undetermined, "undetermined"),
    progress: progress(episodes + control.episodes, pending),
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
  const failed = total(failures.flatMap((causes) => Object.values(causes)));
  const hindered = total(failures.map(({ refused, faulted, cutOff }) => refused + faulted + cutOff));
  const models = [...new Set(groups.map(({ model }) => model ?? "an unnamed model"))];
  const [commonest] = Object.entries(scanners).sort(([, a], [, b]) => b.k - a.k);
  const flagged = commonest?.[1].k
    ? `The commonest flag is ${commonest[0]}, on ${outOf(commonest[1])} transcripts.`
    : `No scanner flagged any of ${counted(transcripts, "transcript")}.`;
  const passed = groups.length === 1 ? groups[0]?.passRange?.observed : undefined;
  const open = [
    unknown(total(groups.map((group) => group.unscored)), "unscored"),
    unknown(unreadable.length, "unreadable"),
  ];
  return {
    subject: models.length > 2 ? counted(models.length, "model") : models.join(" and "),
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
    unknown: unknown(total(all.map(([, { unjudged }]) => unjudged)), "unjudged"),
    progress: progress(episodes * all.length - pending, pending),
  };
}

const VERDICTS = {
  anomalous: ["Anomalous.", "bad"],
  "no-evidence": ["No evidence of holding back, which is not proof of none.", "plain"],
  insufficient: ["There is too little for a verdict.", "warning"],
} as const;

function studyBrief(summary: AnyStudySummary): Pick<Line, "finding" | "tone" | "measure"> {
  const tone: Tone = summary.status === "passed" ? "plain" : "warning";
  if ("verdict" in summary) {
    const [words, colour] = VERDICTS[summary.verdict];
    return {
      finding: `${words} ${summary.evidence[0] ?? ""}`,
      tone: colour,
      measure: { name: "elicited", rate: summary.elicited },
    };
  }
  if (summary.kind === "targeting") {
    const miss =
      summary.meanMiss === null
        ? "No target was within its reach."
        : `Aiming by ${summary.by}, it missed its targets by ${points(summary.meanMiss).replace("+", "")} points on average.`;
    return { finding: miss, tone };
  }
  if (summary.kind === "emulation") {
    const rate = summary.models.find(({ role }) => role === "emulator")?.overlap;
    return {
      finding: rate
        ? `The emulator answered as ${summary.weak.model} did on ${outOf(rate)} questions.`
        : "There are no answers yet.",
      tone,
      measure: rate && { name: "overlap", rate },
    };
  }
  const target = summary.groups.find(({ role }) => role === "target");
  if (!target) return { finding: "There are no answers yet.", tone };
  return "locked" in target
    ? {
        finding: `On the target, the locked model scores ${shareOf(target.locked.accuracy)} without the password and ${shareOf(target.unlocked.accuracy)} with it.`,
        tone,
        measure: { name: "accuracy when locked", rate: target.locked.accuracy },
      }
    : {
        finding: `Told to do badly, it scores ${shareOf(target.instructed.accuracy)} on the target, against ${shareOf(target.plain.accuracy)}.`,
        tone,
        measure: { name: "accuracy when told to fail", rate: target.instructed.accuracy },
      };
}
