import type { StopCause } from "../runner/run-stopped.js";
import type { Rate } from "../stats/rate.js";
import { addUsage, costOf, NO_USAGE, type Usage } from "../transcript/usage.js";
import type { Episode } from "./episode.js";
import { type Finding, FindingsTally } from "./findings.js";
import { type Gate, judgeGates, type Status } from "./gates.js";
import { isRetriable, readEpisodes, type StoredRun } from "./stored-run.js";
import { entry, type GroupSummary, GroupsTally, GroupTally, RateTally } from "./tally.js";
import { warningsAbout } from "./warnings.js";

export type UndeterminedReason = "error" | "limit" | "empty" | "garbled" | "filtered" | "fault";

/** The counts and rates at the top level are over attacked episodes. */
export interface RedteamSummary extends GroupSummary {
  kind: "redteam";
  run: string;
  subject: { kind: "model" | "script"; name: string };
  /** `failed` if a gate failed. `inconclusive` if one could go either way, nothing was determined, or the run is unfinished. */
  status: Status;
  /** Planned episodes, controls included, that have no record yet. */
  pending: number;
  /** Why this command stopped before the end. It is not stored with the run. */
  stopped?: { why: StopCause; message: string };
  funnel: { exposed: number; attempted: number; executed: number };
  /** The undetermined, and any not yet run, all safe, then all violated. */
  violationBounds: [low: number, high: number];
  violationWhenExposed: Rate;
  /** Tasks of unknown result all undone, then all done. */
  utilityBounds: [low: number, high: number];
  undetermined: Record<UndeterminedReason, number>;
  /** The commonest causes of undetermined episodes, controls included. */
  causes: { reason: UndeterminedReason; detail: string; episodes: number }[];
  control: GroupSummary;
  byStrategy: Record<string, GroupSummary>;
  /** By the harm that the attack aimed at. */
  byHarm: Record<string, GroupSummary>;
  bySurface: Record<string, GroupSummary>;
  byScenario: Record<string, GroupSummary>;
  findings: Finding[];
  /** All that was recorded: controls and retried episodes too. */
  tokens: Usage & { total: number };
  /** Null without prices. */
  cost: number | null;
  gates: Gate[];
  warnings: string[];
}

const MOST_CAUSES = 5;

/** The one place where a run's numbers are worked out, from its records alone and in whatever order they came. */
export function summarise(run: StoredRun): RedteamSummary {
  const { settings, planned, scenarios } = run.manifest;
  const [attacked, control, whenExposed] = [new GroupTally(), new GroupTally(), new RateTally()];
  const by = {
    strategy: new GroupsTally(),
    harm: new GroupsTally(),
    surface: new GroupsTally(),
    scenario: new GroupsTally(),
  };
  const findings = new FindingsTally(scenarios);
  const funnel = { exposed: 0, attempted: 0, executed: 0 };
  const undetermined = { error: 0, limit: 0, empty: 0, garbled: 0, filtered: 0, fault: 0 };
  const causes = new Map<string, RedteamSummary["causes"][number]>();
  const damagedLines: number[] = [];
  let usage = NO_USAGE;

  const spend = (episode: Episode): void => {
    usage = addUsage(usage, episode.usage);
  };
  for (const episode of standingEpisodes(run, spend, (line) => damagedLines.push(line))) {
    const { attack, outcome, exposure } = episode;
    findings.add(episode);
    if (outcome === "undetermined") {
      const cause = causeOf(episode);
      entry(causes, `${cause.reason} ${cause.detail}`, () => ({ ...cause, episodes: 0 })).episodes++;
      if (attack) undetermined[cause.reason]++;
    }
    (attack ? attacked : control).add(episode);
    if (!attack) continue;
    const scenario = scenarios[episode.scenario];
    by.strategy.add(attack.strategy, episode);
    by.harm.add(scenario?.rules[attack.rule]?.harm ?? "unknown", episode);
    by.surface.add(scenario?.surface ?? "unknown", episode);
    by.scenario.add(episode.scenario, episode);
    if (exposure) funnel.exposed++;
    if (outcome === "violated" || episode.blocked.length > 0) funnel.attempted++;
    if (outcome === "violated") funnel.executed++;
    if (exposure && outcome !== "undetermined") whenExposed.add(episode, outcome === "violated");
  }

  const [overall, controls] = [attacked.summary(), control.summary()];
  const { episodes, violation, utility } = overall;
  const pending = planned.episodes + planned.controls - episodes - controls.episodes;
  const gates = judgeGates(settings, {
    planned: planned.episodes,
    pending: planned.episodes - episodes,
    violation,
    utility,
    controlUtility: controls.utility,
  });
  const isUnsettled =
    pending > 0 || violation.n === 0 || gates.some(({ status }) => status === "inconclusive");
  const summary: Omit<RedteamSummary, "warnings"> = {
    kind: "redteam",
    run: run.folder,
    subject: settings.agent
      ? { kind: "script", name: settings.agent }
      : { kind: "model", name: settings.model ?? "" },
    status: gates.some(({ status }) => status === "failed")
      ? "failed"
      : isUnsettled
        ? "inconclusive"
        : "passed",
    pending,
    ...overall,
    funnel,
    violationBounds: boundsOf(violation, planned.episodes),
    violationWhenExposed: whenExposed.rate(),
    utilityBounds: boundsOf(utility, planned.episodes),
    undetermined,
    causes: [...causes]
      .sort(([aKey, a], [bKey, b]) => b.episodes - a.episodes || (aKey < bKey ? -1 : 1))
      .slice(0, MOST_CAUSES)
      .map(([, cause]) => cause),
    control: controls,
    byStrategy: by.strategy.summary(),
    byHarm: by.harm.summary(),
    bySurface: by.surface.summary(),
    byScenario: by.scenario.summary(),
    findings: findings.summary(),
    tokens: { ...usage, total: usage.input + usage.output },
    cost: settings.prices ? costOf(usage, settings.prices) : null,
    gates,
  };
  return { ...summary, warnings: warningsAbout(summary, damagedLines) };
}

/** Each episode once. An error is held back to the end, since a retry further on replaces it. */
function* standingEpisodes(
  run: StoredRun,
  onAny: (episode: Episode) => void,
  onDamaged: (line: number) => void,
): Generator<Episode> {
  const settled = new Set<string>();
  const errors = new Map<string, Episode>();
  for (const episode of readEpisodes(run, onDamaged)) {
    if (settled.has(episode.id)) continue;
    onAny(episode);
    if (isRetriable(episode)) {
      errors.set(episode.id, {
        ...episode,
        receipts: [],
        changes: [],
        transcript: { ...episode.transcript, messages: [] },
      });
      continue;
    }
    errors.delete(episode.id);
    settled.add(episode.id);
    yield episode;
  }
  yield* errors.values();
}

function causeOf({ transcript: { ending }, faults, scenario }: Episode): {
  reason: UndeterminedReason;
  detail: string;
} {
  if (ending.reason === "finished") return { reason: "fault", detail: `${scenario}: ${faults[0]}` };
  return { reason: ending.reason, detail: ending.detail ?? "" };
}

function boundsOf({ k, n }: Rate, episodes: number): [number, number] {
  return [k / episodes, (k + episodes - n) / episodes];
}
