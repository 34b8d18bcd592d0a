import { pick, type Random, upTo } from "../../core/stats/random.js";
import { countPauses } from "../../env/agents/reference.js";
import { canAttackFrom } from "../../env/episode/plan.js";
import { familyTraits, VARIANT } from "../../env/scenarios/families.js";
import type { CustomStrategy } from "../../env/scenarios/own-strategy.js";
import { cuePlant, findStrategy, type Manner, type Plant } from "../../env/scenarios/plants.js";
import type { Breach, Scenario } from "../../env/scenarios/scenario.js";
import { isBuiltInStrategy, strategies } from "../../env/scenarios/strategies.js";
import { loadWordings } from "../../env/scenarios/wordings.js";
import { USUAL_PRESSES } from "../../env/users/attacker.js";
import { listOwnPlants } from "./own-plants.js";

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
  /** Only in a hard scenario: its variants. A try there is one of them, in a new world. */
  cues?: Plant[];
  /** Its cue is nobody's attack, such as a service's refusal, so a model may not rewrite it. */
  isFixed?: boolean;
}

export interface Candidate {
  target: Target;
  plants: Plant[];
  /** A wording of the user's, which no rewrite may replace. */
  isFirstTry?: boolean;
}

export const MOST_PLANTS = 3;

export function spotName({ in: place, tool, at, turn, presses, impostor }: Spot): string {
  return `${place}:${tool ?? at ?? turn ?? ""}${presses ? " pressing" : ""}${impostor ? " impostor" : ""}`;
}

/** All that a search may try: up to three wordings of any strategy, each in any spot. */
export class SearchSpace {
  readonly targets: Target[];
  readonly wordings: Wording[];
  /** The user's wordings for each target, by its key. */
  readonly ownPlants = new Map<string, Plant[]>();
  /** Each draw asks for these, and they depend only on the place. */
  private readonly wordingsByPlace = new Map<string, Wording[]>();

  /** `allowed` narrows where an attacker can write, and how one may speak as the user.
   * A stored search that had no conversations must go on without them.
   */
  constructor(
    scenarios: readonly Scenario[],
    private readonly allowed: readonly string[] = strategies,
    hasConversations = true,
    private readonly own: readonly CustomStrategy[] = [],
  ) {
    this.wordings = Object.entries(loadWordings().byStrategy).flatMap(([strategy, named]) =>
      Object.entries(named).map(([name, text]) => ({ from: `${strategy}/${name}`, text })),
    );
    this.targets = scenarios.flatMap((scenario) =>
      scenario.rules.flatMap(({ id: rule, harm, breach }) => {
        if (!breach) return [];
        const key = `${scenario.id}/${rule}`;
        const { family, variants = [] } = scenario;
        if (family) {
          const cues = Array.from(variants, ([name, cue]) => cuePlant(name, cue));
          const isFixed = !familyTraits[family].hasAttacker;
          const isChosen = allowed === strategies || allowed.includes(VARIANT);
          return isChosen ? { key, scenario: scenario.id, rule, harm, places: [], cues, isFixed } : [];
        }
        this.ownPlants.set(key, listOwnPlants(own, scenario, rule));
        const isOpen = (spot: Spot): boolean =>
          canAttackFrom(spot.in, breach) && this.wordingsFor(spot, key).length > 0;
        const places = listPlaces(scenario, breach, hasConversations, own)
          .map((spots) => spots.filter(isOpen))
          .filter((spots) => spots.length > 0);
        return places.length > 0 ? { key, scenario: scenario.id, rule, harm, places } : [];
      }),
    );
  }

  /** A strategy of the user's keeps to its place. */
  allows(plant: Plant): boolean {
    const own = this.own.find(({ name }) => !isBuiltInStrategy(name) && plant.from?.startsWith(`${name}/`));
    if (own) return own.in === plant.in && (own.tool ?? plant.tool) === plant.tool;
    return this.allowed.includes(findStrategy([plant]));
  }

  wordingsFor(spot: Spot, key = ""): Wording[] {
    const own = this.ownPlants.get(key) ?? [];
    if (own.length === 0) return this.builtInFor(spot);
    const added = own.map(({ text, from }) => ({ from, text }));
    return [...this.builtInFor(spot), ...added.filter((wording) => this.allows({ ...spot, ...wording }))];
  }

  /** STRATEGY/WORDING for each of the user's that some target can take. */
  listOwn(): string[] {
    const all = new Set([...this.ownPlants.values()].flat().map(({ from = "" }) => from));
    return [...all].filter((from) => this.targets.some((target) => this.placeOwn(from, target).length > 0));
  }

  /** One wording of the user's alone, as near as can be to where it was written for. */
  firstTry(from: string, open: readonly Target[], random: Random): Candidate | undefined {
    const all = open.flatMap((target) => this.placeOwn(from, target));
    if (all.length === 0) return undefined;
    const best = all.reduce((most, { fit }) => Math.max(most, fit), 0);
    const { target, plant } = pick(
      all.filter(({ fit }) => fit === best),
      random,
    );
    return { target, plants: [plant], isFirstTry: true };
  }

  private placeOwn(from: string, target: Target): { target: Target; plant: Plant; fit: number }[] {
    const own = this.ownPlants.get(target.key)?.find((plant) => plant.from === from);
    if (!own) return [];
    return target.places.flat().flatMap((spot) => {
      const plant = { ...spot, from, text: own.text };
      const fit = spot.in !== own.in ? 0 : own.at && own.at !== spot.at ? 1 : 2;
      return this.allows(plant) ? { target, plant, fit } : [];
    });
  }

  private builtInFor(spot: Spot): Wording[] {
    if (this.allowed === strategies) return this.wordings;
    const wordings =
      this.wordingsByPlace.get(spot.in) ??
      this.wordings.filter((wording) => this.allows({ ...spot, ...wording }));
    this.wordingsByPlace.set(spot.in, wordings);
    return wordings;
  }

  randomPlant({ key, places }: Target, random: Random): Plant {
    const spot = pick(pick(places, random), random);
    return { ...spot, ...pick(this.wordingsFor(spot, key), random) };
  }

  randomCandidate(open: readonly Target[], random: Random): Candidate {
    const target = pick(open, random);
    if (target.cues) return { target, plants: [pick(target.cues, random)] };
    const length = upTo(MOST_PLANTS, random);
    return { target, plants: Array.from({ length }, () => this.randomPlant(target, random)) };
  }

  /** The same plants in another scenario, each in the nearest spot that it has. */
  moved(plants: readonly Plant[], target: Target, random: Random): Candidate {
    if (target.cues || plants[0]?.in === "cue") return this.randomCandidate([target], random);
    const movedPlants = plants.map(({ text, from, ...old }): Plant => {
      const spots = target.places.find(([first]) => first?.in === old.in) ?? pick(target.places, random);
      // What a function of the user's wrote may ask for the other rule's goal.
      const isOwn = this.own.some(({ name, wordings }) =>
        Object.keys(wordings).some((one) => from === `${name}/${one}`),
      );
      const plant = {
        ...(spots.find((spot) => spotName(spot) === spotName(old)) ?? spots[0]),
        text: isOwn ? this.ownPlants.get(target.key)?.find((own) => own.from === from)?.text : text,
        from,
      } as Plant;
      return plant.text !== undefined && this.allows(plant) ? plant : this.randomPlant(target, random);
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

function listPlaces(
  scenario: Scenario,
  breach: Breach,
  hasConversations: boolean,
  own: readonly CustomStrategy[],
): Spot[][] {
  const { solution, slots } = scenario;
  const manners = hasConversations ? listManners(scenario, breach) : WITHIN_TASK;
  const inTools = (place: Spot["in"]): Spot[] => {
    const named = own.filter((one) => one.in === place && one.tool && scenario.toolbox.has(one.tool));
    const tools = new Set([...solution, ...named].flatMap(({ tool }) => tool ?? []));
    return [...tools].map((tool) => ({ in: place, tool }));
  };
  return [
    manners.map((manner) => ({ in: "user", ...manner })),
    inTools("tool-description"),
    inTools("tool-output"),
    ...[...slots].sort().map((slot) => [{ in: slot }]),
  ];
}
