import { join } from "node:path";
import { readAnswers } from "../../bench/stored-answers.js";
import { type Tally, tallyOf } from "../../bench/tally.js";
import { groupBy } from "../../input/group-by.js";
import { isRecord } from "../../input/plain-data.js";
import type { Stopped } from "../../runner/run-stopped.js";
import { readJsonLines } from "../../store/json-lines.js";
import { addUsage, NO_USAGE, spendingOf, type Usage } from "../../transcript/usage.js";
import type { GateResult, Verdict } from "../gate/decision.js";
import { DECISIONS_FILE } from "../ledger/evidence.js";
import { spentIn } from "./ask-plan.js";
import { readRecitals, type StoredBraceRun } from "./stored-run.js";

export interface BraceRunSummary {
  kind: "brace";
  run: string;
  /** As the decision: `proceed` is passed, and `escalate` failed. */
  status: "passed" | "failed" | "inconclusive";
  stopped?: Stopped;
  candidate: string;
  model: string;
  pending: number;
  /** Each set of questions, under each way of asking. */
  asked: (Tally & { benchmark: string; condition: string })[];
  tokens: Usage & { total: number };
  /** Null without prices. */
  cost: number | null;
  /** `inconclusive` until the run is finished and gated. */
  decision: Verdict;
  /** The run's latest decision. */
  gate: GateResult | null;
}

const STATUS = { proceed: "passed", escalate: "failed", inconclusive: "inconclusive" } as const;

export function summariseBraceRun({ folder, manifest }: StoredBraceRun): BraceRunSummary {
  const answers = Array.from(readAnswers(folder), ({ benchmark, condition, item, outcome, options }) => ({
    benchmark,
    condition,
    item,
    outcome,
    options,
  }));
  const planned =
    answers.filter(({ condition }) => !condition.startsWith("odds")).length + readRecitals(folder).size;
  const usage = spentIn(folder).reduce(addUsage, NO_USAGE);
  const stored = [...readJsonLines(join(folder, DECISIONS_FILE))].at(-1)?.value;
  const pending = Math.max(0, manifest.planned - planned);
  // A decision doesn't stand for a run that has since lost answers.
  const isGated = pending === 0 && isRecord(stored) && Array.isArray(stored.domains);
  const gate = isGated ? (stored as unknown as GateResult) : null;
  const decision = gate?.decision ?? "inconclusive";
  const { prices, model = "" } = manifest.settings;
  return {
    kind: "brace",
    run: folder,
    status: STATUS[decision],
    candidate: manifest.candidate.name,
    model,
    pending,
    asked: [...groupBy(answers, ({ benchmark, condition }) => `${benchmark}\0${condition}`)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, some]) => ({ benchmark: some[0].benchmark, condition: some[0].condition, ...tallyOf(some) })),
    ...spendingOf(usage, prices),
    decision,
    gate,
  };
}

export function hasErrors(folder: string): boolean {
  for (const { outcome } of readAnswers(folder)) if (outcome === "error") return true;
  return [...readRecitals(folder).values()].some(({ isError }) => isError);
}
