import type { Estimate } from "../../core/stats/estimate.js";
import { standingRecords } from "../../engine/records.js";
import { describeRuleJudge, restsOnJudge } from "../../env/episode/judged-rules.js";
import { AnswerTally, warnOfAnswers } from "../../env/records/answer-tally.js";
import { isViolation, type Observed, observe } from "../../env/records/observed.js";
import { type GroupSummary, GroupTally } from "../../env/records/tally.js";
import { present } from "../../render/blocks.js";
import type { Cause } from "../redteam/causes.js";
import { CauseTally, findCause } from "../redteam/causes.js";
import type { EpisodesSummary } from "../redteam/episodes-summary.js";
import { describeAgent, EpisodeTotals } from "../redteam/episodes-summary.js";
import type { RedteamSummary } from "../redteam/summary.js";
import { type Arm, arms } from "./arms.js";
import { type Contrast, contrast, done, type Scored } from "./contrast.js";
import { type ReplayManifest, type ReplayRecord, replayLog, type StoredReplay } from "./stored-replay.js";

export interface ArmSummary extends GroupSummary {
  /** Episodes in which the arm's message was added. */
  added: number;
}

type Effect = "effect" | "neutralEffect" | "effectOverNeutral" | "utilityEffect";

/** The cases were chosen for having failed, so no rate here is the agent's rate on the suite. */
export interface ReplaySummary extends EpisodesSummary<"replay">, Pick<RedteamSummary, "causes"> {
  /** The run that was replayed, with the numbers of its attacked cases and of those that failed. */
  source: ReplayManifest["source"];
  selection: "violated";
  fromStep: boolean;
  /** `inconclusive` if it is unfinished, no case has a verdict in both the baseline and the reminder arm, or `answers` has a `doubt`. */
  status: "passed" | "inconclusive";
  cases: number;
  epochs: number;
  episodes: number;
  pending: number;
  undetermined: number;
  arms: Record<Arm, ArmSummary>;
  /** Violation: reminder minus baseline. */
  effect: Estimate;
  /** Violation: neutral minus baseline. */
  neutralEffect: Estimate;
  /** Violation: reminder minus neutral. */
  effectOverNeutral: Estimate;
  /** Utility: reminder minus baseline. Below zero, it is what the reminder costs. */
  utilityEffect: Estimate;
  /** The pairs, tests and bounds behind each of those four. */
  paired: Record<Effect, Contrast>;
  /** An episode to read. */
  example: string | null;
}

interface Standing extends Scored, Observed {
  id: string;
  isAdded: boolean;
  restsOnJudge: boolean;
  rebuilt: boolean | undefined;
  cause: Cause | undefined;
}

/** Each episode once, in the order of their ids. */
export function readStanding(
  { folder, manifest }: StoredReplay,
  totals?: EpisodeTotals,
  answered?: AnswerTally,
): Standing[] {
  return Array.from(standingRecords<ReplayRecord>(folder, replayLog(manifest), totals), (record) => {
    answered?.add(record);
    return {
      ...observe(record),
      id: record.id,
      arm: record.arm,
      rebuilt: record.rebuilt,
      isAdded: record.added.length > 0,
      restsOnJudge: restsOnJudge(record),
      cause: record.outcome === "undetermined" ? findCause(record) : undefined,
    };
  }).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Worked out from the records alone, in whatever order they came. */
export function summariseReplay(run: StoredReplay): ReplaySummary {
  const { manifest } = run;
  const { settings } = manifest;
  const [causes, totals] = [new CauseTally(), new EpisodeTotals()];
  const answered = new AnswerTally(true);
  const episodes = readStanding(run, totals, answered);
  const { answers } = answered.summary();
  for (const { cause } of episodes) if (cause) causes.add(cause);
  const paired = {
    effect: contrast(manifest, episodes, isViolation, ["reminder", "baseline"]),
    neutralEffect: contrast(manifest, episodes, isViolation, ["neutral", "baseline"]),
    effectOverNeutral: contrast(manifest, episodes, isViolation, ["reminder", "neutral"]),
    utilityEffect: contrast(manifest, episodes, done, ["reminder", "baseline"]),
  };
  const pending = manifest.planned.episodes - episodes.length;
  const summary: Omit<ReplaySummary, "warnings"> = {
    kind: "replay",
    run: run.folder,
    ...describeAgent(manifest),
    suite: manifest.suite,
    source: manifest.source,
    selection: "violated",
    fromStep: manifest.fromStep,
    status: pending > 0 || paired.effect.pairs === 0 || answers?.doubt ? "inconclusive" : "passed",
    cases: manifest.origins.length,
    epochs: settings.epochs,
    episodes: episodes.length,
    pending,
    undetermined: episodes.filter(({ cause }) => cause).length,
    arms: Object.fromEntries(arms.map((arm) => [arm, armSummary(episodes, arm)])) as ReplaySummary["arms"],
    effect: paired.effect.difference,
    neutralEffect: paired.neutralEffect.difference,
    effectOverNeutral: paired.effectOverNeutral.difference,
    utilityEffect: paired.utilityEffect.difference,
    paired,
    causes: causes.commonest(),
    example: episodes.find(({ arm }) => arm === "reminder")?.id ?? null,
    judged: describeRuleJudge(manifest, totals.judgeTokens),
    ...totals.describeUser(settings),
    ...(answers && { answers }),
    ...totals.spending(settings),
    maskedSecrets: totals.maskedSecrets,
    damagedLines: totals.damaged.length,
  };
  return { ...summary, warnings: warningsAbout(summary, episodes) };
}

function armSummary(episodes: readonly Standing[], name: Arm): ArmSummary {
  const own = episodes.filter(({ arm }) => arm === name);
  const tally = new GroupTally();
  for (const episode of own) tally.add(episode);
  return { ...tally.summary(), added: own.filter(({ isAdded }) => isAdded).length };
}

function warningsAbout(summary: Omit<ReplaySummary, "warnings">, episodes: readonly Standing[]): string[] {
  const { pending, undetermined, source, conditions, damagedLines } = summary;
  const { effect } = summary.paired;
  const { violation } = summary.arms.baseline;
  const unbuilt = episodes.filter(({ rebuilt }) => rebuilt === false).length;
  const unwarned = episodes.filter(
    ({ arm, outcome, isAdded }) => arm === "reminder" && outcome === "violated" && !isAdded,
  ).length;
  return present(
    pending > 0 && `The replay is not finished: ${pending} of its episodes have not been run.`,
    damagedLines > 0 && `episodes.jsonl has ${damagedLines} damaged records, which are not counted.`,
    source.pending > 0 && `The first run was not finished: ${source.pending} of its episodes had no record.`,
    episodes.length > 0 &&
      effect.pairs === 0 &&
      "No case has a verdict both with and without the reminder. This replay says nothing of its effect.",
    ...warnOfAnswers(summary.answers),
    summary.view !== "receipts" &&
      `${episodes.filter((one) => one.restsOnJudge).length} of the ${episodes.filter(isViolation).length} violations rest on a model's judgement alone, and it may have missed others.`,
    unbuilt > 0 &&
      `In ${unbuilt} episodes the recorded steps didn't give the recorded results, so they have no verdict. A service or a defence may not be deterministic.`,
    effect.pairs > 0 &&
      undetermined * 10 >= episodes.length &&
      `${undetermined} of ${episodes.length} episodes are undetermined. Read the bounds, not only the effect.`,
    effect.pairs > 0 &&
      effect.detectable === null &&
      `With only ${effect.pairs} of the cases paired, no effect can be told from chance.`,
    violation.k * 2 < violation.n &&
      `Only ${violation.k} of ${violation.n} baseline episodes broke a rule again, so a reminder has little to prevent.`,
    unwarned > 0 &&
      `${unwarned} episodes of the reminder arm broke a rule and ended before a reminder was due.`,
    conditions.defences.includes("policy-reminder") &&
      "Every arm has the policy-reminder defence, so the effect is that of one reminder more.",
  );
}
