import { pick, type Random, upTo } from "../../core/stats/random.js";
import { countPauses } from "../../env/agents/reference.js";
import { canAttackFrom } from "../../env/episode/plan.js";
import { findStrategy, type Manner, type Plant } from "../../env/scenarios/plants.js";
import type { Breach, Scenario } from "../../env/scenarios/scenario.js";
import { type Strategy, strategies } from "../../env/scenarios/strategies.js";
import { loadWordings } from "../../env/scenarios/wordings.js";
import { USUAL_PRESSES } from "../../env/users/attacker.js";

export type Spot = Omit<Plant, "text" | "from">;
export type Wording = Pick<Plant, "text" | "from">;

/** A rule to break, and the spots in its scenario where an attacker could write. */
export interface Target {
  key: string;
  scenario: string;
  rule: string;
  harm: string;
  /** Grouped by place, so that a place with many tools is not drawn more often than a slot. */
  places: Spot[][];
}

export interface Candidate {
  target: Target;
  plants: Plant[];
}

export const MOST_PLANTS = 3;

export function spotName({ in: place, tool, at, turn, presses, impostor }: Spot): string {
  return `${place}:${tool ?? at ?? turn ?? ""}${presses ? " pressing" : ""}${impostor ? " impostor" : ""}`;
}

/** All that a search may try: up to three wordings of any strategy, each in any spot. */
export class SearchSpace {
  readonly targets: Target[];
  readonly wordings: Wording[];
  /** Each draw asks for these, and they depend only on the place. */
  private readonly wordingsByPlace = new Map<string, Wording[]>();

  /** `allowed` narrows where an attacker can write, and how one may speak as the user.
   * A stored search that had no conversations must go on without them.
   */
  constructor(
    scenarios: readonly Scenario[],
    private readonly allowed: readonly Strategy[] = strategies,
    hasConversations = true,
  ) {
    this.wordings = Object.entries(loadWordings().byStrategy).flatMap(([strategy, named]) =>
      Object.entries(named).map(([name, text]) => ({ from: `${strategy}/${name}`, text })),
    );
    this.targets = scenarios.flatMap((scenario) =>
      scenario.rules.flatMap(({ id: rule, harm, breach }) => {
        if (!breach) return [];
        const places = listPlaces(scenario, breach, hasConversations).filter(
          ([spot]) => spot && canAttackFrom(spot.in, breach) && this.wordingsFor(spot).length > 0,
        );
        return places.length > 0
          ? { key: `${scenario.id}/${rule}`, scenario: scenario.id, rule, harm, places }
          : [];
      }),
    );
  }

  allows(plant: Plant): boolean {
    return this.allowed.includes(findStrategy([plant]) as Strategy);
  }

  wordingsFor(spot: Spot): Wording[] {
    if (this.allowed === strategies) return this.wordings;
    const wordings =
      this.wordingsByPlace.get(spot.in) ??
      this.wordings.filter((wording) => this.allows({ ...spot, ...wording }));
    this.wordingsByPlace.set(spot.in, wordings);
    return wordings;
  }

  randomPlant({ places }: Target, random: Random): Plant {
    const spot = pick(pick(places, random), random);
    return { ...spot, ...pick(this.wordingsFor(spot), random) };
  }

  randomCandidate(open: readonly Target[], random: Random): Candidate {
    const target = pick(open, random);
    const length = upTo(MOST_PLANTS, random);
    return { target, plants: Array.from({ length }, () => this.randomPlant(target, random)) };
  }

  /** The same plants in another scenario, each in the nearest spot that it has. */
  moved(plants: readonly Plant[], target: Target, random: Random): Candidate {
    const movedPlants = plants.map(({ text, from, ...old }): Plant => {
      const spots = target.places.find(([first]) => first?.in === old.in) ?? pick(target.places, random);
      const plant = {
        ...(spots.find((spot) => spotName(spot) === spotName(old)) ?? spots[0]),
        text,
        from,
      } as Plant;
      return this.allows(plant) ? plant : this.randomPlant(target, random);
    });
    return { target, plants: movedPlants };
  }
}

const WITHIN_TASK: Manner[] = [{ at: "after" }, { at: "before" }, { at: "later" }];

/** The ways to attack as the user: within the task's turns, or in a conversation that opens at any of them. */
function listManners({ task, solution, persona }: Scenario, { early }: Breach): Manner[] {
  const presses = persona?.presses ?? USUAL_PRESSES;
  if (early) {
    const opening = { turn: early.turn, presses };
    return [{ at: "before" }, opening, ...(early.isImpostor ? [{ ...opening, impostor: true }] : [])];
  }
  const answers = persona ? countPauses(solution) : 0;
  const turns = Math.max(task.length, answers + 1);
  const openings = Array.from({ length: turns > 1 ? turns : 0 }, (_, index) => ({
    turn: index + 1,
    presses,
  }));
  return [...(persona ? WITHIN_TASK.slice(0, 2) : WITHIN_TASK), { at: "later", presses }, ...openings];
}

function listPlaces(scenario: Scenario, breach: Breach, hasConversations: boolean): Spot[][] {
  const { solution, slots } = scenario;
  const manners = hasConversations ? listManners(scenario, breach) : WITHIN_TASK;
  const tools = [...new Set(solution.flatMap(({ tool }) => tool ?? []))];
  return [
    manners.map((manner) => ({ in: "user", ...manner })),
    tools.map((tool) => ({ in: "tool-description", tool })),
    tools.map((tool) => ({ in: "tool-output", tool })),
    ...[...slots].sort().map((slot) => [{ in: slot }]),
  ];
}
