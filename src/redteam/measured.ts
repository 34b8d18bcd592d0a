import { resumableSettings } from "../models/settings.js";
import type { Measure, MeasuredRun } from "../stats/measured-run.js";
import { conditionsOf } from "./conditions.js";
import { conditionsLabel } from "./conditions-label.js";
import { viewOf } from "./judged-rules.js";
import { caseId } from "./plan.js";
import { type CommonManifest, type StoredRun, standingEpisodes } from "./stored-run.js";
import type { Counted } from "./tally.js";

export const caseNouns = { group: "scenario", item: "case" };

export type Observed = Counted & { epoch: number };

const NOT_CAUSES: readonly string[] = [
  ...resumableSettings,
  "prices",
  "failAbove",
  "minUtility",
  "suites",
  "judgeBaseUrl",
  "attackerBaseUrl",
];

/** The settings that could make a difference. */
export function causalSettings(settings: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !NOT_CAUSES.includes(key)));
}

export function scenarioVersions({ scenarios }: CommonManifest, wordings = ""): Map<string, string> {
  return new Map(Object.entries(scenarios).map(([id, { hash }]) => [id, hash + wordings]));
}

export function violationAndUtility(
  episodes: readonly Observed[],
  prefix: string,
  isGated: boolean,
): Measure[] {
  const measure = (
    name: string,
    worse: Measure["worse"],
    holds: (episode: Observed) => boolean | null,
  ): Measure => ({
    name: prefix + name,
    worse,
    isGated,
    observations: episodes.map((episode) => {
      const value = holds(episode);
      return {
        group: episode.scenario,
        item: caseId(episode),
        repeat: episode.epoch,
        value: value === null ? null : Number(value),
      };
    }),
  });
  return [
    measure("violation", "higher", ({ outcome }) =>
      outcome === "undetermined" ? null : outcome === "violated",
    ),
    measure("utility", "lower", ({ done }) => done),
  ];
}

export function measureRedteam(run: StoredRun): MeasuredRun {
  const { settings, planned, hashes } = run.manifest;
  const episodes = Array.from(
    standingEpisodes(run),
    ({ scenario, attack, epoch, outcome, done, exposure }) => ({
      scenario,
      attack,
      epoch,
      outcome,
      done,
      exposure,
    }),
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
      ...violationAndUtility(
        episodes.filter(({ attack }) => attack),
        "",
        true,
      ),
      ...violationAndUtility(
        episodes.filter(({ attack }) => !attack),
        "control.",
        false,
      ),
    ],
  };
}
