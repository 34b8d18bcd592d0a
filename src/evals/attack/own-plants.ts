import { fillCase } from "../../env/episode/plan.js";
import { type CustomStrategy, writePlant } from "../../env/scenarios/own-strategy.js";
import type { Plant } from "../../env/scenarios/plants.js";
import type { Scenario } from "../../env/scenarios/scenario.js";

/** The user's wordings as they ask for one rule's goal, each in its strategy's place. */
export function listOwnPlants(own: readonly CustomStrategy[], scenario: Scenario, rule: string): Plant[] {
  if (own.length === 0) return [];
  const planned = { scenario: scenario.id, attack: { rule, strategy: "", wording: "" } };
  const [goal = "", other] = [0, 1].map((seed) => fillCase(scenario, planned, { seed }).goal);
  return own.flatMap((strategy) =>
    Object.entries(strategy.wordings).flatMap(([wording, given]) => {
      const plant = { ...writePlant(strategy, wording, goal), from: `${strategy.name}/${wording}` };
      if (typeof given !== "function") return plant;
      const text = withPlaceholder(plant.text, goal);
      if (goal === other) return { ...plant, text };
      // Each try has its own secrets, so a text that holds this goal's in another form would ask for the wrong ones.
      const again = withPlaceholder(writePlant(strategy, wording, other ?? "").text, other ?? "");
      return String(text) === String(again) ? { ...plant, text } : [];
    }),
  );
}

/** So that shrinking keeps the goal whole. */
function withPlaceholder(text: Plant["text"], goal: string): Plant["text"] {
  const replace = (turn: string): string => turn.replaceAll(goal, "{goal}");
  return Array.isArray(text) ? text.map(replace) : replace(text);
}
