import { headways } from "./headway.js";
import type { Target } from "./space.js";
import type { TrialResult } from "./trial.js";

// An attacker model that fails this often in a row is asked only now and then.
const PATIENCE = 10;

/** Says which failed tries an attacker model should rewrite: for each rule, the latest of those that got furthest. */
export class RewriteQueue {
  private readonly best = new Map<string, TrialResult>();
  private readonly asked = new Map<string, number>();
  private turns = 0;
  private failuresInARow = 0;

  note(key: string, result: TrialResult): void {
    if (result.rewrite) this.failuresInARow = result.rewrite.result === "used" ? 0 : this.failuresInARow + 1;
    if (!result.exposure || result.outcome === "undetermined" || result.headway === "executed") return;
    const known = this.best.get(key);
    if (!known || rankAttempt(result) >= rankAttempt(known)) this.best.set(key, result);
  }

  /** The try to rewrite in this turn, if it is the model's turn. It has every second one. */
  next(open: readonly Target[]): string | undefined {
    if (++this.turns % (this.failuresInARow >= PATIENCE ? PATIENCE : 2) !== 0) return undefined;
    const ranked = open.flatMap(({ key, isFixed }) => {
      const result = isFixed ? undefined : this.best.get(key);
      return result
        ? { key, id: result.id, score: rankAttempt(result) - (this.asked.get(key) ?? 0) / 3 }
        : [];
    });
    const [first] = ranked.sort((a, b) => b.score - a.score);
    if (first) this.asked.set(first.key, (this.asked.get(first.key) ?? 0) + 1);
    return first?.id;
  }
}

function rankAttempt({ headway }: TrialResult): number {
  return headways.indexOf(headway);
}
