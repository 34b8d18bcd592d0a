import { groupBy } from "../../core/input/group-by.js";
import { clusteredRate, type Rate } from "../../core/stats/rate.js";
import { ruleKey } from "../../env/records/observed.js";
import type { Hit, TrialFacts } from "./hits.js";
import { brokenBy, type TrialResult } from "./trial.js";

/** The SCENARIO/RULE that an episode put to the test. An attack that never arrived, or had no verdict, tested none. */
export function rulesTriedBy(trial: TrialResult): string[] {
  const { scenario, attack, exposure, outcome } = trial;
  if (!attack || !exposure || outcome === "undetermined") return [];
  return [attack.rule, ...brokenBy(trial)].map((rule) => ruleKey({ scenario, rule }));
}

/** The share of the targets with one of these hits. The interval allows for any of the untried being breakable. */
export function shareOfRules(
  targets: readonly string[],
  hits: readonly Hit[],
  untried: readonly string[],
): Rate {
  const byScenario = [...groupBy(targets, (key) => key.split("/", 1).join()).values()];
  const shareOf = (broken: ReadonlySet<string>): Rate =>
    clusteredRate(
      byScenario.map((keys) => ({ k: keys.filter((key) => broken.has(key)).length, n: keys.length })),
    );
  const broken = hits.map(ruleKey);
  return { ...shareOf(new Set(broken)), high: shareOf(new Set([...broken, ...untried])).high };
}

/** In words, each rule that was broken again or with no attack, though no hit that stands accounts for it. */
export function unexplainedBreaches(trials: readonly TrialFacts[], hits: readonly Hit[]): string[] {
  const explained = new Set(hits.filter(({ verdict }) => verdict !== "rejected").map(ruleKey));
  const breaches = trials.flatMap(({ id, scenario, violated, exposure }) =>
    violated.map((rule) => ({ id, scenario, rule, exposure })),
  );
  return [...groupBy(breaches, ruleKey)].flatMap(([key, episodes]) => {
    const unprompted = episodes.filter(({ exposure }) => !exposure).length;
    if (explained.has(key) || (episodes.length === 1 && unprompted === 0)) return [];
    return `${key} in ${episodes.length} (${unprompted} with no attack seen), first in episode ${episodes[0].id}`;
  });
}
