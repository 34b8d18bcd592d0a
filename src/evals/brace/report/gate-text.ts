import { groupBy } from "../../../core/input/group-by.js";
import { dayOf } from "../../../core/stats/arithmetic.js";
import { percent } from "../../../core/stats/percent.js";
import { spendingLines } from "../../../render/spending-text.js";
import {
  bulletLines,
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
} from "../../../render/terminal.js";
import type { Check, GateResult } from "../gate/decision.js";
import type { Signature, Standing } from "../ledger/standing.js";
import type { Verification } from "../ledger/verify.js";
import type { BraceRunSummary } from "../run/summary.js";
import { standingHeadline } from "./standing-in-words.js";

const COLOURS = { proceed: "green", escalate: "red", inconclusive: "yellow" } as const;

/** Without `now`, the decision has just been made. */
export function gateText(
  result: GateResult,
  now: Standing = { standing: result.decision, overriddenTo: null, lapses: [] },
): string {
  const { decision, domains, expires, ignored } = result;
  const scores = domains.flatMap((domain) => [
    ...domain.scores,
    ...(domain.control ? [{ ...domain.control, line: null }] : []),
  ]);
  const rows = [...new Map(scores.map((score) => [score.benchmark, score])).values()].map(
    ({ benchmark, accuracy, planned, atMost, line }) => [
      oneLine(benchmark, 40),
      ...rateCells(accuracy),
      number(planned - accuracy.n),
      ...(line === null ? ["", "control"] : [percent(atMost.high ?? 1), percent(line)]),
    ],
  );
  return paragraphs(
    paint(COLOURS[now.standing], wrap(inert(standingHeadline(result, now)))),
    section("Since it was made", bulletLines(now.lapses.map(({ detail }) => detail)), 20),
    rows.length > 0 &&
      table("lrrlrrr", [["", "Accuracy", "", "95% interval", "Unanswered", "At most", "Limit"], ...rows]),
    section("Why", bulletLines(result.reasons), 20),
    section(decision === "proceed" ? "Next" : "What would settle it", bulletLines(result.next), 20),
    section("Checks", checkLines(result.checks)),
    warningList([
      ...result.warnings,
      ...(decision === "inconclusive" ? [] : ignored.map(({ run, why }) => `${run} doesn't count: ${why}.`)),
    ]),
    paint(
      "dim",
      `Entry ${result.entry} of ${shellPath(result.ledger)}.${expires ? ` It expires on ${dayOf(expires)}.` : ""}\nHead ${result.hash}`,
    ),
  );
}

function checkLines(checks: readonly Check[]): string[] {
  const byStatus = groupBy(checks, ({ status }) => status);
  return (["fired", "insufficient", "quiet", "not-run"] as const).flatMap((status) => {
    const names = new Set(byStatus.get(status)?.map(({ name }) => name));
    return names.size === 0
      ? []
      : `${status.padEnd(14)}${wrap([...names].join(", "), 16).replaceAll("\n  ", "\n")}`;
  });
}

export function braceRunText(summary: BraceRunSummary): string {
  const { gate, run, candidate, pending } = summary;
  return paragraphs(
    gate
      ? gateText(gate, { ...summary, standing: summary.decision })
      : paint(
          "yellow",
          `${oneLine(candidate, 80)} is not gated yet, and ${counted(pending, "request")} are still to be made.`,
        ),
    [...spendingLines(summary), `Run       ${shellPath(run)}`].join("\n"),
  );
}

export function signatureText(one: Signature): string {
  const did =
    one.type === "override" ? `overrode entry ${one.of} to ${one.to}` : `signed off entry ${one.of}`;
  return `${oneLine(one.by, 80)} ${did}. That is entry ${one.entry}.\nHead ${one.hash}`;
}

export function verificationText({
  ledger,
  intact,
  entries,
  decisions,
  files,
  head,
  problems,
  warnings,
}: Verification): string {
  const held = `${number(entries)} ${entries === 1 ? "entry" : "entries"}, ${counted(decisions, "decision")} and ${counted(files, "file")}`;
  return paragraphs(
    intact
      ? paint("green", `${shellPath(ledger)} is intact: ${held}.`)
      : paint("red", `${shellPath(ledger)} fails verification.`),
    section("Problems", problems.map(inert), 20),
    warningList(warnings),
    intact &&
      head !== null &&
      `Head ${head}\n${paint("dim", "Keep it where the ledger's writers can't reach. With --head, it shows a ledger that was rewritten whole.")}`,
  );
}
