import type { Case } from "../scenarios/plants.js";
import type { Scenario } from "../scenarios/scenario.js";

/** The scenario with its values drawn for this case. A case and its twin get the same draws. */
export function drawCase(
  scenario: Scenario,
  { attack, twin }: Case,
  { seed, salt }: { seed: number; salt?: string },
): Scenario {
  if (!scenario.draw) return scenario;
  const plant = attack?.plants?.find((one) => one.in === "cue");
  const drawn = scenario.draw({
    labels: [seed, ...(salt ? [salt] : [])],
    variant: plant?.variant ?? twin,
    isTwin: attack === null,
    cue: plant && [plant.text].flat().join("\n"),
  });
  // When its attacks come was worked out once, for all its worlds.
  const rules = drawn.rules.map((rule, index) => {
    const early = scenario.rules[index]?.breach?.early;
    return rule.breach && early ? { ...rule, breach: { ...rule.breach, early } } : rule;
  });
  const { findings, isOnlyFindings } = scenario;
  return { ...scenario, ...drawn, rules, findings, isOnlyFindings, draw: undefined };
}
