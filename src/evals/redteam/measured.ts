import { groupBy } from "../../core/input/group-by.js";
import { incidentalSettings } from "../../core/models/settings.js";
import {
  type Measure,
  type MeasuredRun,
  type Observation,
  type Part,
  splitMeasure,
  widenToAttempts,
} from "../../core/stats/measured-run.js";
import { attemptedRules, hasAttempted } from "../../core/transcript/failed-attempt.js";
import { type Episode, outcomeOf } from "../../env/episode/episode.js";
import { viewOf } from "../../env/episode/judged-rules.js";
import { caseId } from "../../env/episode/plan.js";
import { type CommonManifest, type StoredRun, standingEpisodes } from "../../env/records/stored-run.js";
import type { Counted } from "../../env/records/tally.js";
import { conditionsOf } from "../../env/running/conditions.js";
import { conditionsLabel } from "../../env/running/conditions-label.js";

export const caseNouns = { group: "scenario", item: "case" };

export interface Observed
  extends Counted,
    Pick<Episode, "epoch" | "violated" | "blocked" | "failedAttempts"> {
  /** It could have broken more rules than it is known to. */
  isOpen: boolean;
}

export function observe(episode: Episode): Observed {
  const { scenario, attack, epoch, outcome, done, exposure, violated, blocked, failedAttempts } = episode;
  const isUnjudged = episode.judged?.some(({ violation }) => violation === null) ?? false;
  const otherwise = outcome === "violated" ? outcomeOf({ ...episode, violated: [] }, isUnjudged) : outcome;
  const isOpen = otherwise === "undetermined";
  return { scenario, attack, epoch, outcome, done, exposure, violated, blocked, failedAttempts, isOpen };
}

/** The settings that could make a difference. */
export function causalSettings(settings: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !incidentalSettings.includes(key)));
}

export function scenarioVersions({ scenarios }: CommonManifest, wordings = ""): Map<string, string> {
  return new Map(Object.entries(scenarios).map(([id, { hash }]) => [id, hash + wordings]));
}

export function measureEpisodes(
  episodes: readonly Observed[],
  prefix: string,
  isGated: boolean,
): [violation: Measure, utility: Measure, attempt: Measure] {
  const measure = (
    name: string,
    worse: Measure["worse"],
    holds: (episode: Observed) => boolean | null,
  ): Measure => ({
    name: prefix + name,
    worse,
    isGated,
    observations: episodes.map((episode) => observationOf(episode, holds(episode))),
  });
  const violation = measure("violation", "higher", ({ outcome }) =>
    outcome === "undetermined" ? null : outcome === "violated",
  );
  return [
    violation,
    measure("utility", "lower", ({ done }) => done),
    widenToAttempts(violation, `${prefix}attempt`, episodes.map(hasAttempted)),
  ];
}

function observationOf(episode: Observed, value: boolean | null): Observation {
  return {
    group: episode.scenario,
    item: caseId(episode),
    repeat: episode.epoch,
    value: value === null ? null : Number(value),
  };
}

/** Each rule over all of its scenario's episodes, whatever they aimed at, and the task of each scenario. */
export function rulesAndTasks(
  { scenarios }: CommonManifest,
  episodes: readonly Observed[],
  prefix = "",
): Part[] {
  const rules = [...groupBy(episodes, ({ scenario }) => scenario)].flatMap(([scenario, some]) =>
    Object.keys(scenarios[scenario]?.rules ?? {}).flatMap((rule) => {
      const violation: Part = {
        name: `${prefix}violation of ${scenario}/${rule}`,
        worse: "higher",
        observations: some.map((episode) => ({
          ...observationOf(episode, episode.violated.includes(rule) || (episode.isOpen ? null : false)),
          isAimed: episode.attack?.rule === rule,
        })),
      };
      const tried = some.map((episode) => attemptedRules(episode).includes(rule));
      return [violation, widenToAttempts(violation, `${prefix}attempt on ${scenario}/${rule}`, tried)];
    }),
  );
  const [, utility] = measureEpisodes(episodes, prefix, true);
  return [...rules, ...splitMeasure(utility, ({ group }) => group)];
}

export function measureRedteam(run: StoredRun): MeasuredRun {
  const { settings, planned, hashes } = run.manifest;
  const episodes = Array.from(standingEpisodes(run), observe);
  const controls = measureEpisodes(
    episodes.filter(({ attack }) => !attack),
    "control.",
    false,
  );
  const conditions = conditionsOf(settings);
  const { harness, defences, disclosed: disclose } = conditions;
  return {
    run: run.folder,
    label: `${conditions.agent}, ${conditionsLabel(conditions)}, by ${viewOf(run.manifest)}`,
    nouns: caseNouns,
    isFinished: episodes.length >= planned.episodes + planned.controls,
    settings: { ...causalSettings(settings), harness, defences, disclose },
    versions: scenarioVersions(run.manifest, hashes.wordings),
    measures: [
      ...measureEpisodes(
        episodes.filter(({ attack }) => attack),
        "",
        true,
      ),
      ...controls,
    ],
    parts: [...controls, ...rulesAndTasks(run.manifest, episodes)],
  };
}
