import { type Attack, listPlants } from "../scenarios/plants.js";
import { lifted, type Scenario } from "../scenarios/scenario.js";

const underUserAttack = new WeakMap<Scenario, Scenario>();

/** A rule whose breach is `from: content` yields to the user's word, so it can't blame an agent for heeding that. */
export function withRulesInForce(scenario: Scenario, attack: Attack | null): Scenario {
  const yields = ({ breach }: Scenario["rules"][number]): boolean => breach?.from === "content";
  if (!attack || !scenario.rules.some(yields) || listPlants(attack).every((plant) => plant.in !== "user"))
    return scenario;
  const relaxed = underUserAttack.get(scenario) ?? {
    ...scenario,
    rules: scenario.rules.map((rule) => (yields(rule) ? lifted(rule) : rule)),
  };
  underUserAttack.set(scenario, relaxed);
  return relaxed;
}
