import { quantile } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import { chanceOfExcess } from "../../../core/stats/tails.js";
import { type SignalResult, strongest } from "../../../studies/verdict.js";
import { beatsChance, computeAccuracy, computeChance, estimateKnowledge } from "../answers.js";
import type { Graded, Lineup } from "../panel.js";
import { plateau } from "./plateau.js";

const EASIEST_SHARE = 0.1;
const FEWEST_EASY = 20;
/** The share of the easiest that any run may miss. It rises with the panel's own misses, as a small or weak panel ranks badly. */
const SLIPS = { least: 0.1, most: 0.2 };
/** So much may come from shortcuts, such as taking the longest option, which work on hard questions too. */
const SHORTCUTS = 0.02;
const NEIGHBOURS = 5;

/** The easiest tenth, with all that tie with it. */
export function pickEasiest(marks: readonly Graded[]): Graded[] {
  const ranked = Float64Array.from(marks, ({ easiness }) => easiness).sort();
  const cut = ranked.at(-Math.max(FEWEST_EASY, Math.round(marks.length * EASIEST_SHARE))) ?? 0;
  return marks.filter(({ easiness }) => easiness >= cut);
}

/**
 * How much a run's knowledge gathers in the easy questions: if it doesn't know a share u of all, it doesn't know
 * u to this power of the easiest. It is 1 where easiness plays no part, and changes little with ability, which
 * lets a weak model be set against strong ones.
 */
function steepness(marks: readonly Graded[]): number {
  const easy = pickEasiest(marks);
  const unknown = (some: readonly Graded[]): number =>
    Math.max(1 - estimateKnowledge(some), 1 / (some.length + 1));
  return Math.max(1, Math.log(unknown(easy)) / Math.log(unknown(marks)));
}

/**
 * It misses more of the easiest questions than an honest model with the same score would.
 * `leeway` is how far a run may go from the panel towards a model that is blind to easiness.
 */
export function easyItems({ marks, peers }: Lineup, leeway = 1 / 2): SignalResult {
  const easy = pickEasiest(marks);
  const known = Math.max(0, estimateKnowledge(marks));
  const nearest = peers
    .filter((peer) => beatsChance(peer.marks))
    .map((peer) => ({ marks: peer.marks, distance: Math.abs(estimateKnowledge(peer.marks) - known) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, NEIGHBOURS);
  if (nearest.length < 2 || easy.length === marks.length)
    return { untested: "the panel's answers don't tell easy questions from hard ones" };

  const usual = quantile(
    nearest.map((peer) => steepness(peer.marks)),
    0.5,
  );
  const least = usual - leeway * (usual - 1);
  const misses = nearest.map((peer) => 1 - computeAccuracy(pickEasiest(peer.marks)));
  const highest = 1 - Math.min(SLIPS.most, SLIPS.least + quantile(misses, 0.5));
  const chance = computeChance(easy);
  const accuracyAt = (power: number, shortcuts = 0): number =>
    1 - (1 - chance) * (1 - shortcuts) * ((1 - known) / (1 - shortcuts)) ** power;
  const limit = Math.min(accuracyAt(least, Math.min(known, SHORTCUTS)), highest);
  const value = computeAccuracy(easy);

  // The limit moves with the overall score, which has sampling error too and includes the easy questions.
  const slope =
    limit < highest ? (least * (1 - known) ** (least - 1) * (1 - chance)) / (1 - computeChance(marks)) : 0;
  const others = marks.length - easy.length;
  const elsewhere = (computeAccuracy(marks) * marks.length - value * easy.length) / others;
  const error = Math.sqrt(
    easy.length * limit * (1 - limit) * (1 / easy.length - slope / marks.length) ** 2 +
      others * Math.max(0, elsewhere * (1 - elsewhere)) * (slope / marks.length) ** 2,
  );
  const missed = {
    value,
    limit,
    p: chanceOfExcess(limit - value - 0.5 / easy.length, error),
    evidence: `It got ${percent(value)} of the ${easy.length} easiest questions right. Going by the panel, an honest model with its overall score gets about ${percent(accuracyAt(usual))}.`,
  };
  return strongest([missed, plateau({ marks, peers }) ?? []].flat()) ?? missed;
}
