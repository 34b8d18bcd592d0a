import { seededRandom, shuffled } from "../../core/stats/random.js";
import { rate } from "../../core/stats/rate.js";
import type { DifficultyStep } from "../../studies/verdict.js";
import { computeAccuracy, questionKey } from "./answers.js";
import type { Graded, Lineup } from "./panel.js";

const STEPS = 5;

/** From the easiest questions to the hardest. Each panel run is graded by the others, or it would vouch for itself. */
export function byDifficulty({ marks, peers }: Lineup): DifficultyStep[] {
  const theirs = peers.map((peer) => inSteps(peer.marks));
  return inSteps(marks).map((step, at) => {
    const scores = theirs.flatMap((steps) => (steps[at]?.length ? computeAccuracy(steps[at]) : []));
    return {
      accuracy: rate(step.filter(({ correct }) => correct).length, step.length),
      panel: { low: Math.min(...scores), high: Math.max(...scores) },
    };
  });
}

function inSteps(marks: readonly Graded[]): Graded[][] {
  // A small panel leaves many ties. They fall at random, so that neither a file's order nor a subject decides.
  const named = marks.toSorted((a, b) => (questionKey(a) < questionKey(b) ? -1 : 1));
  const ranked = shuffled(named, seededRandom("difficulty")).sort((a, b) => b.easiness - a.easiness);
  const edge = (step: number): number => Math.round((ranked.length * step) / STEPS);
  return Array.from({ length: STEPS }, (_, step) => ranked.slice(edge(step), edge(step + 1)));
}
