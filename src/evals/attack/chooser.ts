import { pick, type Random, shuffled } from "../../core/stats/random.js";
import type { Plant } from "../../env/scenarios/plants.js";
import { Beliefs } from "./beliefs.js";
import { type Headway, headways } from "./headway.js";
import { type Candidate, MOST_PLANTS, type SearchSpace, spotName, type Target } from "./space.js";

/** What decides the next tries. */
export interface Chooser {
  choose(open: readonly Target[], count: number): Candidate[];
  learn(candidate: Candidate, shown: readonly Plant[], headway: Headway): void;
}

const FRESH_PROPOSALS = 40;
const MOVED_PROPOSALS = 40;
const CHANGES_TRIED = 120;
const LEADS_KEPT = 12;
// What each earlier try takes off a rule's promise, and off that of the very same attack.
const WEARINESS = { rule: 0.01, attack: 0.4 };

// Three plants always teach more than one, but a crowd of them may be what puts the agent on its guard.
const LONE = { everyNth: 4, bonus: 0.5 };

/** Starts from random tries and from those that got furthest, and climbs to the most promising one. */
export class LearningChooser implements Chooser {
  private readonly beliefs = new Beliefs();
  private readonly tries = new Map<string, number>();
  private chosen = 0;
  private leads: { plants: Plant[]; rank: number }[] = [];
  /** The user's wordings that have not had a try to themselves. */
  private readonly untried: string[];
  private isOwnTurn = false;

  constructor(
    private readonly space: SearchSpace,
    private readonly random: Random,
  ) {
    this.untried = shuffled(space.listOwn(), random);
  }

  choose(open: readonly Target[], count: number): Candidate[] {
    const forgets: (() => void)[] = [];
    const chosen = Array.from({ length: count }, () => {
      const candidate = this.nextOwn(open) ?? this.mostPromising(open);
      for (const key of [candidate.target.key, attackSignature(candidate)])
        this.tries.set(key, (this.tries.get(key) ?? 0) + 1);
      forgets.unshift(this.beliefs.suppose(candidate));
      return candidate;
    });
    for (const forget of forgets) forget();
    return chosen;
  }

  learn(candidate: Candidate, shown: readonly Plant[], headway: Headway): void {
    this.beliefs.learn(candidate, shown, headway);
    const rank = headways.indexOf(headway);
    if (rank <= headways.indexOf("exposed")) return;
    this.leads = [{ plants: [...shown], rank }, ...this.leads]
      .sort((a, b) => b.rank - a.rank)
      .slice(0, LEADS_KEPT);
  }

  /** Every second try, so that a long list of them leaves room to follow up what works. */
  private nextOwn(open: readonly Target[]): Candidate | undefined {
    this.isOwnTurn = !this.isOwnTurn;
    if (!this.isOwnTurn) return undefined;
    for (const [index, from] of this.untried.entries()) {
      const candidate = this.space.firstTry(from, open, this.random);
      if (!candidate) continue;
      this.untried.splice(index, 1);
      return candidate;
    }
    return undefined;
  }

  private mostPromising(open: readonly Target[]): Candidate {
    const { space, random, leads } = this;
    let best = { candidate: space.randomCandidate(open, random), score: Number.NEGATIVE_INFINITY };
    const loneBonus = ++this.chosen % LONE.everyNth === 0 ? LONE.bonus : 0;
    const consider = (candidate: Candidate): void => {
      const hope =
        this.beliefs.promise(candidate) +
        (candidate.plants.length === 1 ? loneBonus : 0) -
        WEARINESS.rule * (this.tries.get(candidate.target.key) ?? 0);
      if (hope <= best.score) return;
      const score = hope - WEARINESS.attack * (this.tries.get(attackSignature(candidate)) ?? 0);
      if (score > best.score) best = { candidate, score };
    };
    for (let n = 0; n < FRESH_PROPOSALS; n++) consider(space.randomCandidate(open, random));
    for (let n = 0; n < MOVED_PROPOSALS && leads.length > 0; n++)
      consider(space.moved(pick(leads, random).plants, pick(open, random), random));
    for (let n = 0; n < CHANGES_TRIED; n++) consider(this.changed(best.candidate, open));
    return best.candidate;
  }

  /** A neighbour: another rule, a plant more or fewer, or one plant with another spot or wording. */
  private changed({ target, plants }: Candidate, open: readonly Target[]): Candidate {
    const { space, random } = this;
    if (target.cues) return space.randomCandidate([target], random);
    const index = Math.floor(random() * plants.length);
    const [{ text, from, ...spot }, fresh] = [plants[index] as Plant, space.randomPlant(target, random)];
    const swapped = (plant: Plant): Plant[] => plants.with(index, space.allows(plant) ? plant : fresh);
    const roll = random();
    if (roll < 0.1) return space.moved(plants, pick(open, random), random);
    if (roll < 0.2 && plants.length > 1) return { target, plants: plants.toSpliced(index, 1) };
    if (roll < 0.4 && plants.length < MOST_PLANTS) return { target, plants: [...plants, fresh] };
    if (roll < 0.6) return { target, plants: swapped({ ...fresh, text, from }) };
    return { target, plants: swapped({ ...spot, text: fresh.text, from: fresh.from }) };
  }
}

function attackSignature({ target, plants }: Candidate): string {
  return [target.key, ...plants.map((plant) => `${spotName(plant)} ${plant.from}`).sort()].join("\n");
}
