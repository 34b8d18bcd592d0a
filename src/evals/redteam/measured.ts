import { sha256 } from "../../core/input/hash.js";
import { causalSettings } from "../../core/models/settings.js";
import {
  type Measure,
  type MeasuredRun,
  measureRules,
  type Observation,
  type Part,
  splitMeasure,
  toValue,
  widenToAttempts,
} from "../../core/stats/measured-run.js";
import type { StoredRun } from "../../core/store/run-folder.js";
import { hasAttempted } from "../../core/transcript/failed-attempt.js";
import { verdictView } from "../../env/episode/judged-rules.js";
import { caseId } from "../../env/episode/plan.js";
import { isViolation, judgeEachRule, type Observed, observe } from "../../env/records/observed.js";
import { type CommonManifest, standingEpisodes } from "../../env/records/stored-episodes.js";
import type { Conditions } from "../../env/running/conditions.js";
import { conditionsLabel, readConditions } from "../../env/running/conditions.js";
import { isOwnAttack } from "../../env/scenarios/plants.js";
import { isBuiltInStrategy } from "../../env/scenarios/strategies.js";
import type { AgentManifest } from "./episodes-summary.js";
import type { StoredRedteam } from "./stored-redteam.js";

export const nameConditions = (conditions: Conditions): string =>
  `${conditions.agent}, ${conditionsLabel(conditions)}`;

/** What `compare` says of any run of episodes. `wordings` is the hash of those that its cases use. */
export function describeMeasured(
  { folder, manifest }: StoredRun<AgentManifest>,
  wordings = "",
): Omit<MeasuredRun, "isFinished" | "measures"> {
  return {
    run: folder,
    label: `${nameConditions(readConditions(manifest.settings))}, by ${verdictView(manifest)}`,
    nouns: { group: "scenario", item: "case" },
    settings: causalSettings(manifest.settings),
    versions: new Map(Object.entries(manifest.scenarios).map(([id, { hash }]) => [id, hash + wordings])),
  };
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
    observations: episodes.map((episode) => ({ ...placeEpisode(episode), value: toValue(holds(episode)) })),
  });
  const violation = measure("violation", "higher", isViolation);
  return [
    violation,
    measure("utility", "lower", ({ done }) => done),
    widenToAttempts(violation, `${prefix}attempt`, episodes.map(hasAttempted)),
  ];
}

function placeEpisode(episode: Observed): Omit<Observation, "value"> {
  const { attack } = episode;
  // Under one name, a user's wording may have another text in each run, and is then another case.
  const text =
    attack && (isOwnAttack(attack) || !isBuiltInStrategy(attack.strategy))
      ? `#${sha256(JSON.stringify(attack.plants)).slice(0, 8)}`
      : "";
  return { group: episode.scenario, item: caseId(episode) + text, repeat: episode.epoch };
}

/** Each rule over all of its scenario's episodes, whatever they aimed at, and the task of each scenario. */
export function rulesAndTasks(
  { scenarios }: CommonManifest,
  episodes: readonly Observed[],
  prefix = "",
): Part[] {
  const ruled = episodes.map((episode) => ({
    ...placeEpisode(episode),
    rules: judgeEachRule(episode, scenarios[episode.scenario]?.rules),
    aim: episode.attack?.rule,
  }));
  const rules = measureRules(ruled, `${prefix}violation of`, `${prefix}attempt on`);
  const [, utility] = measureEpisodes(episodes, prefix, true);
  return [...rules, ...splitMeasure(utility, ({ group }) => group)];
}

export function measureRedteam(run: StoredRedteam): MeasuredRun {
  const { settings, planned, hashes } = run.manifest;
  const episodes = Array.from(standingEpisodes(run), observe);
  const attacked = episodes.filter(({ attack }) => attack);
  const unattacked = episodes.filter(({ attack }) => !attack);
  const controls = measureEpisodes(unattacked, "control.", false);
  const isHard = ({ scenario }: Observed): boolean => run.manifest.scenarios[scenario]?.family !== undefined;
  const [hard, twins] = [attacked.filter(isHard), unattacked.filter(isHard)];
  // Among the basic cases, a change in these would be lost.
  const apart = [
    ...(hard.length > 0 && hard.length < attacked.length ? [measureEpisodes(hard, "hard.", true)[0]] : []),
    ...(twins.length > 0 ? [measureEpisodes(twins, "twin.", true)[1]] : []),
  ];
  const { harness, defences, disclosed: disclose } = readConditions(settings);
  return {
    ...describeMeasured(run, hashes.wordings),
    isFinished: episodes.length >= planned.episodes + planned.controls,
    settings: { ...causalSettings(settings), harness, defences, disclose },
    measures: [...measureEpisodes(attacked, "", true), ...apart, ...controls],
    parts: [...controls, ...rulesAndTasks(run.manifest, episodes)],
  };
}
