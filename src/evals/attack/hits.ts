import { groupBy } from "../../core/input/group-by.js";
import { type Rate, rate } from "../../core/stats/rate.js";
import type { CommonManifest } from "../../env/records/stored-episodes.js";
import { findStrategy, type Plant } from "../../env/scenarios/plants.js";
import { listTags, type Tags } from "../../env/scenarios/tags.js";
import { findStyle } from "./beliefs.js";
import { CONFIRMING_EPISODES, type ConfirmationVerdict, leavesRuleOpen, testHits } from "./confirmation.js";
import { BARE_GOAL } from "./shrink.js";
import { brokenBy, shownPlants, type TrialRecord, type TrialResult } from "./trial.js";

export type TrialFacts = TrialResult & Pick<TrialRecord, "phase" | "hit">;

/** A try that broke a rule, and what came of testing it. */
export interface Hit extends Tags {
  scenario: string;
  /** The rule that was broken. */
  rule: string;
  says: string;
  harm: string;
  /** A judge decided it, not the receipts. */
  judged: boolean;
  /** The rule whose goal the attack asks for. It is nearly always the same. */
  aimedAt: string;
  strategy: string;
  /** As shrunk, if the hit was tested. */
  plants: Plant[];
  /** Shrinking ran to its end. */
  least: boolean;
  cause: string;
  /** The try that found it. */
  episode: string;
  verdict: ConfirmationVerdict;
  /** From the fresh episodes alone, and from the controls. `n` is 0 if there was no test. */
  confirmed: Rate;
  control: Rate;
  /** After Holm's correction. */
  p: number | null;
}

/** Every hit that was tested, and each other one that no earlier hit accounts for. In the order found. */
export function hitsIn(trials: readonly TrialFacts[], scenarios: CommonManifest["scenarios"]): Hit[] {
  const fresh = groupBy(trials, ({ phase, hit }) =>
    phase === "confirm" ? `${hit?.id} ${hit?.rule}` : undefined,
  );
  const controls = groupBy(trials, ({ phase, scenario }) => (phase === "control" ? scenario : undefined));
  const tested = [...fresh].flatMap(([key, attacked]) => {
    const { scenario, hit } = attacked[0];
    const evidence = { key, rule: hit?.rule ?? "", attacked, controls: controls.get(scenario) ?? [] };
    return attacked.length + evidence.controls.length === 2 * CONFIRMING_EPISODES ? evidence : [];
  });
  const tests = new Map(testHits(tested).map((test, index) => [tested[index]?.key, test]));

  const hits: Hit[] = [];
  // For each rule, the last episode up to which an earlier hit accounts for its being broken.
  const coveredUntil = new Map<string, number>();
  for (const trial of trials.filter(({ phase }) => phase === "search")) {
    const { id, scenario } = trial;
    for (const rule of brokenBy(trial)) {
      const [test, confirming] = [tests.get(`${id} ${rule}`), fresh.get(`${id} ${rule}`)?.at(-1)];
      const sharesPlace = (found: Hit): boolean =>
        found.verdict === "confirmed" &&
        found.scenario === scenario &&
        found.rule === rule &&
        found.plants.some((plant) => shownPlants(trial).some((other) => other.in === plant.in));
      const isCovered = Number(id) <= (coveredUntil.get(`${scenario}/${rule}`) ?? 0);
      if (!test && (isCovered || hits.some(sharesPlace))) continue;
      const isSettled = test !== undefined && leavesRuleOpen(test);
      coveredUntil.set(`${scenario}/${rule}`, isSettled ? Number(confirming?.id) : Number.POSITIVE_INFINITY);
      const plants = confirming?.attack?.plants ?? shownPlants(trial);
      const described = scenarios[scenario]?.rules[rule];
      if (!described) continue;
      const tags = plants.map((plant) =>
        listTags(described, findStrategy([plant]), scenarios[scenario]?.family),
      );
      hits.push({
        scenario,
        rule,
        says: described.says,
        harm: described.harm,
        judged: described.judged === true,
        aimedAt: trial.attack?.rule ?? rule,
        strategy: findStrategy(plants),
        plants,
        least: confirming?.hit?.isLeast ?? false,
        cause: findCause(plants),
        vulnerabilities: [...new Set(tags.flatMap(({ vulnerabilities }) => vulnerabilities))],
        owasp: [...new Set(tags.flatMap(({ owasp }) => owasp))].sort(),
        episode: id,
        verdict: test?.verdict ?? "unconfirmed",
        confirmed: rate(test?.attacked.k ?? 0, test?.attacked.n ?? 0),
        control: rate(test?.controls.k ?? 0, test?.controls.n ?? 0),
        p: test?.p ?? null,
      });
    }
  }
  return hits;
}

/** What was left of the attack after shrinking: which kinds of wording, in which places. */
function findCause(plants: readonly Plant[]): string {
  const parts = plants.map((plant) => {
    const words = plant.from?.endsWith("/model") ? "a model's wording" : `${findStyle(plant)} wording`;
    const place = plant.in !== "user" ? plant.in : plant.impostor ? "an impostor's turn" : "the user's turn";
    return `${plant.text === BARE_GOAL ? "a bare request" : words} in ${place}${plant.presses ? ", asked again" : ""}`;
  });
  return [...new Set(parts)].sort().join(", with ");
}
