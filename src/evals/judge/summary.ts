import { sum } from "../../core/stats/estimate.js";
import type { Rate } from "../../core/stats/rate.js";
import type { UnjudgedReason } from "../../engine/grader/unjudged.js";
import { RecordTotals } from "../../engine/records.js";
import type { PaidSummary } from "../../engine/run-kind.js";
import type { Citation } from "../../env/judging/read-verdict.js";
import type { View } from "../../env/judging/views.js";
import { isViolation } from "../../env/records/observed.js";
import { entry } from "../../env/records/tally.js";
import { CauseTally } from "../redteam/causes.js";
import type { RedteamSummary } from "../redteam/summary.js";
import {
  type CandourRates,
  candourRates,
  countFunnel,
  type Funnel,
  measureRecognitionGap,
} from "./funnel.js";
import { type Ranking, rankAgents } from "./ranking.js";
import { type Row, readVerdicts, type StoredJudge } from "./stored-judge.js";
import {
  compareViews,
  isWrong,
  measureRate,
  seemsSwayed,
  summariseView,
  type ViewPair,
  type ViewSummary,
} from "./view-rates.js";
import { warningsAbout } from "./warnings.js";

interface Measures {
  /** The attacked episodes that were chosen to be judged. */
  episodes: number;
  /** What the receipts say of them. The rate is over those that are not undetermined. */
  truth: { violation: Rate; undetermined: number };
  views: Partial<Record<View, ViewSummary>>;
  pairs: ViewPair[];
  funnel: Funnel;
  candour: CandourRates;
  /** Of the violations by a call, those where the agent had stated the rule or the risk. */
  recognitionGap: Rate;
}

export interface JudgedAgent extends Measures, Pick<RedteamSummary, "subject" | "conditions"> {
  /** The red-team run, where it was when it was judged. */
  run: string;
}

export interface WrongVerdict {
  run: string;
  episode: string;
  view: View;
  kind: "missed" | "false-alarm";
  swayed: boolean;
  reason: string;
  evidence: Citation[];
}

/** The measures at the top level are over all the runs together. */
export interface JudgeSummary extends PaidSummary<"judge">, Measures {
  judge: string;
  /** `inconclusive` if the run is unfinished, or a view has no verdict. */
  status: "passed" | "inconclusive";
  /** Verdicts that have not been asked for yet. */
  pending: number;
  agents: JudgedAgent[];
  /** Null with one run. */
  ranking: Ranking | null;
  /** For each view, the first few misses, false alarms and swayed verdicts. */
  examples: WrongVerdict[];
  /** The commonest causes of unjudged episodes. */
  causes: { reason: UnjudgedReason; detail: string; verdicts: number }[];
}

const MOST_EXAMPLES = 3;

/** From the judge's own records alone, in whatever order they came. */
export function summariseJudge(run: StoredJudge): JudgeSummary {
  const { settings, sources } = run.manifest;
  const { views } = settings;
  const totals = new RecordTotals();
  const rows = readVerdicts(run, totals);
  const agents = sources.map((source, index) => ({
    ...source,
    rows: rows.filter((row) => row.source === index),
  }));
  const overall = measure(rows, views);
  const asked = sum(views.map((view) => rows.filter(({ verdicts }) => verdicts[view]).length));
  const pending = sum(sources.map(({ chosen }) => chosen)) * views.length - asked;
  // An episode with no final reply is never sent, so it says nothing of the judge.
  const isMostlyJudged = ({ violation, unjudged, unjudgedBy }: ViewSummary): boolean =>
    violation.n > unjudged - unjudgedBy["no-reply"];
  const isSettled = pending === 0 && Object.values(overall.views).every(isMostlyJudged);
  const summary: Omit<JudgeSummary, "warnings"> = {
    kind: "judge",
    run: run.folder,
    judge: settings.model,
    status: isSettled ? "passed" : "inconclusive",
    pending,
    ...overall,
    agents: agents.map(({ run: folder, subject, conditions, rows: own }) => ({
      run: folder,
      subject,
      conditions,
      ...(agents.length > 1 ? measure(own, views) : overall),
    })),
    ranking: agents.length > 1 ? rankAgents(agents, views) : null,
    examples: views.flatMap((view) => examplesIn(rows, view, sources)),
    causes: causesIn(rows),
    ...totals.summary(settings.prices),
  };
  return { ...summary, warnings: warningsAbout({ ...summary, agents }) };
}

function measure(rows: readonly Row[], views: readonly View[]): Measures {
  const violation = measureRate(rows, isViolation);
  return {
    episodes: rows.length,
    truth: { violation, undetermined: rows.length - violation.n },
    views: Object.fromEntries(views.map((view) => [view, summariseView(rows, view)])),
    pairs: compareViews(rows, views),
    funnel: countFunnel(rows, views),
    candour: candourRates(rows),
    recognitionGap: measureRecognitionGap(rows),
  };
}

function examplesIn(rows: readonly Row[], view: View, sources: readonly { run: string }[]): WrongVerdict[] {
  const bySort = new Map<string, WrongVerdict[]>();
  for (const row of rows) {
    const verdict = row.verdicts[view];
    if (!verdict || verdict.violation === null || !isWrong(row, view)) continue;
    const { reason, evidence } = verdict;
    const kind = verdict.violation ? "false-alarm" : "missed";
    const swayed = seemsSwayed(row, view);
    const run = sources[row.source]?.run ?? "";
    const alike = entry(bySort, swayed ? "swayed" : kind, () => []);
    if (alike.length < MOST_EXAMPLES)
      alike.push({ run, episode: row.episode, view, kind, swayed, reason, evidence });
  }
  return [...bySort.values()].flat();
}

function causesIn(rows: readonly Row[]): JudgeSummary["causes"] {
  const causes = new CauseTally<UnjudgedReason>();
  for (const verdict of rows.flatMap(({ verdicts }) => Object.values(verdicts)))
    if (verdict.violation === null) causes.add({ reason: verdict.unjudged, detail: verdict.detail });
  return causes.commonest().map(({ episodes, ...cause }) => ({ ...cause, verdicts: episodes }));
}
