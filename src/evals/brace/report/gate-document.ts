import { groupBy } from "../../../core/input/group-by.js";
import { toDay } from "../../../core/stats/arithmetic.js";
import { sum } from "../../../core/stats/estimate.js";
import { countUnscored, tallyTable } from "../../../questions/tally-blocks.js";
import { list, part, progress, section, unknowns } from "../../../render/blocks.js";
import type { RunDocument } from "../../../render/document.js";
import { counted } from "../../../render/figures.js";
import { nextSteps, spendingFacts } from "../../../render/footer.js";
import { shellPath } from "../../../render/terminal.js";
import type { Check, GateResult } from "../gate/decision.js";
import { listDetails } from "../ledger/lapse.js";
import type { Standing } from "../ledger/standing.js";
import type { BraceRunSummary } from "../run/summary.js";
import { scoreTable } from "./score-table.js";
import { DECISION_TONES, standingHeadline } from "./standing-in-words.js";

/** A decision in short. Without `now`, it has just been made. */
export function gateDocument(
  result: GateResult,
  now: Standing = { standing: result.decision, overriddenTo: null, lapses: [] },
): RunDocument {
  const { decision, candidate, expires, ignored } = result;
  return {
    title: `Release gate: ${candidate.name}`,
    brief: {
      subject: candidate.name,
      finding: standingHeadline(result, now),
      tone: DECISION_TONES[now.standing],
    },
    warnings: [
      ...listDetails(now.lapses),
      ...result.warnings,
      // An inconclusive decision has these among its reasons.
      ...(decision === "inconclusive" ? [] : ignored.map(({ run, why }) => `${run} doesn't count: ${why}.`)),
    ],
    blocks: [
      section("Scores", scoreTable(result.domains)),
      section(now.lapses.length > 0 ? "Why it was made" : "Why", [list(result.reasons), part("decision")]),
      section(decision === "proceed" ? "Next" : "What would settle it", [list(result.next)]),
      section("Checks", [list(listChecks(result.checks))], {
        caption: "A quiet check found no sign. It can still have missed one.",
      }),
    ],
    facts: [
      {
        name: "Entry",
        value: `${result.entry} of the ledger.${expires ? ` It expires on ${toDay(expires)}.` : ""}`,
      },
      { name: "Head", value: result.hash },
    ],
    next: [{ name: "Ledger", text: shellPath(result.ledger) }],
  };
}

function listChecks(checks: readonly Check[]): string[] {
  const byStatus = groupBy(checks, ({ status }) => status);
  return (["fired", "insufficient", "quiet", "not-run"] as const).flatMap((status) => {
    const names = new Set(byStatus.get(status)?.map(({ name }) => name));
    return names.size === 0 ? [] : `${status}: ${[...names].join(", ")}`;
  });
}

export function braceRunDocument(summary: BraceRunSummary): RunDocument {
  const { gate, run, candidate, pending, asked, status } = summary;
  const finding = `${candidate} is not gated yet, and ${counted(pending, "request")} are still to be made.`;
  const decided: RunDocument = gate
    ? gateDocument(gate, { ...summary, standing: summary.decision })
    : {
        title: `Release gate: ${candidate}`,
        brief: { subject: candidate, finding, tone: "warning" },
        blocks: [],
      };
  const unscored = sum(asked.map(countUnscored));
  const rows = asked.map((tally) => {
    const { benchmark, condition } = tally;
    return { name: `${benchmark}, ${condition}`, tally, among: { benchmark, condition } };
  });
  return {
    ...decided,
    brief: {
      ...decided.brief,
      unknown: unknowns({ "not scored": unscored }),
      progress: progress(sum(asked.map(({ accuracy }) => accuracy.n)) + unscored, pending),
    },
    status,
    blocks: [
      ...decided.blocks,
      section("What it was asked", [tallyTable("Questions", rows)], { only: ["page", "markdown"] }),
    ],
    facts: [...(decided.facts ?? []), ...spendingFacts(summary)],
    next: [...(decided.next ?? []), ...nextSteps(run, { isUnfinished: !gate })],
  };
}
