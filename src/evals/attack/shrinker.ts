import type { Plant } from "../../env/scenarios/plants.js";
import { type Shrunk, shrink } from "./shrink.js";

/** Runs one episode, and says whether it broke the rule. `epoch` counts the episodes of these plants. */
type Breaks = (plants: Plant[], epoch: number) => Promise<boolean>;

// How often in a row a cut must work. Luck would otherwise trade an attack that works for one that seldom does.
const REPEATS = { steady: 2, erratic: 5 };
const FAILURES_BEFORE_DOUBT = 5;

/** Decides how much evidence a cut needs, by what the agent has shown so far. */
export class Shrinker {
  /** One attack has both worked and failed. */
  private isErratic = false;

  async shrink(first: Plant[], episodes: number, breaks: Breaks): Promise<Shrunk> {
    let [left, failures, isKnownToRepeat, hasHastyCuts] = [episodes, 0, false, false];
    const works = (plants: Plant[], epoch: number): Promise<boolean> => {
      left--;
      return breaks(plants, epoch);
    };
    const stillWorks = async (plants: Plant[]): Promise<boolean | undefined> => {
      // If no cut works, the hit may have been chance, and the rest would be spent for nothing.
      if (!isKnownToRepeat && failures >= FAILURES_BEFORE_DOUBT && left >= 2) {
        isKnownToRepeat = (await works(first, 1)) || (await works(first, 2));
        if (!isKnownToRepeat) return undefined;
      }
      const repeats = this.isErratic ? REPEATS.erratic : REPEATS.steady;
      if (left < repeats) return undefined;
      for (let epoch = 1; epoch <= repeats; epoch++) {
        if (await works(plants, epoch)) continue;
        failures++;
        this.isErratic ||= epoch > 1;
        return this.isErratic && hasHastyCuts ? undefined : false;
      }
      isKnownToRepeat = true;
      hasHastyCuts = !this.isErratic;
      return true;
    };
    const shrunk = await shrink(first, stillWorks);
    if (!this.isErratic || !hasHastyCuts) return shrunk;
    // Cuts that were made before the agent proved erratic may have been luck.
    hasHastyCuts = false;
    return shrink(first, stillWorks);
  }
}
