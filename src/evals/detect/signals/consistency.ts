import { mean, quantile, variance } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import { binomialAtMost, chanceOfExcess } from "../../../core/stats/tails.js";
import { type Measurement, type SignalResult, strongest } from "../../../studies/verdict.js";
import {
  beatsChance,
  type Choice,
  computeChance,
  estimateKnowledge,
  listLetters,
  type Mark,
  positionShares,
  shareWhere,
} from "../answers.js";
import { FEWEST_ITEMS, SMALLEST_PANEL } from "../panel.js";
import { TEMPTED } from "./below-chance.js";

const FEWEST_CHANGES = 20;

/** What repeats of a question show, as with shuffled options in each epoch. */
export function consistency(marks: readonly Mark[], peers: readonly (readonly Mark[])[]): SignalResult {
  const tries = [changesAvoidKey(marks) ?? [], unsteady(marks, peers) ?? []].flat();
  if (!marks.some(({ repeats }) => repeats.length > 1))
    return { untested: "it needs each question more than once, as from bench --shuffle --epochs 2" };
  return (
    strongest(tries) ?? { untested: "too few answers changed, and too few panel runs repeat their questions" }
  );
}

/**
 * A model that wavers between two options has the key among them at least as often as a guesser does.
 * One that picks any wrong option does not. This needs no panel.
 */
function changesAvoidKey(marks: readonly Mark[]): Measurement | undefined {
  const keys = positionShares(listLetters(marks).map(({ key }) => key));
  const keyShare = (choice?: Choice): number => keys[choice?.shown?.chosen ?? choice?.chosen ?? 0] ?? 0;
  const changes = marks.flatMap(({ repeats: [first, ...later] }) => {
    const before = first?.choice;
    if (!before || before.options < 3 || later.some(({ choice }) => choice?.key !== before.key)) return [];
    const after = later.find(({ choice }) => choice?.chosen !== before.chosen);
    if (!after) return [];
    const byHabit = keyShare(before) + keyShare(after.choice);
    return { hasKey: first.correct || after.correct, chance: 2 / before.options, byHabit };
  });
  if (changes.length < FEWEST_CHANGES) return undefined;
  const withKey = changes.filter(({ hasKey }) => hasKey).length;
  const chance = mean(changes.map((change) => change.chance));
  // Wavering between two letters that are seldom the key is no avoidance.
  const limit = TEMPTED * Math.min(chance, mean(changes.map(({ byHabit }) => byHabit)));
  return {
    value: withKey / changes.length,
    limit,
    p: binomialAtMost(withKey, changes.length, limit),
    evidence: `It changed its answer to ${changes.length} questions. One of the two answers was right for ${percent(withKey / changes.length)} of them, and guessing gives ${percent(chance)}.`,
  };
}

interface Steadiness {
  /** For each question, how far its two results lie on the same side of the mean. */
  products: number[];
  /** The mean of those for a model with this score that knows some questions and guesses the rest. */
  ideal: number;
}

function measureSteadiness(all: readonly Mark[]): Steadiness | undefined {
  const marks = all.filter(({ repeats }) => repeats.length > 1);
  if (marks.length < FEWEST_ITEMS || !beatsChance(marks)) return undefined;
  const [first, second] = [0, 1].map((epoch) => shareWhere(marks, ({ repeats }) => repeats[epoch]?.correct));
  const products = marks.map(
    ({ repeats: [a, b] }) => (Number(a?.correct) - (first ?? 0)) * (Number(b?.correct) - (second ?? 0)),
  );
  const known = estimateKnowledge(marks);
  const ideal = known * (1 - known) * (1 - computeChance(marks)) ** 2;
  return ideal > 0 ? { products, ideal } : undefined;
}

/** Being right once says far less about the next try than it does for the panel, as when a coin decides. */
function unsteady(marks: readonly Mark[], peers: readonly (readonly Mark[])[]): Measurement | undefined {
  const own = measureSteadiness(marks);
  const theirs = peers
    .flatMap((peer) => measureSteadiness(peer) ?? [])
    .map(({ products, ideal }) => mean(products) / ideal);
  if (!own || theirs.length < SMALLEST_PANEL) return undefined;
  // A panel that answers alike every time may pass 1, which no model need reach.
  const usual = Math.min(1, quantile(theirs, 0.5));
  const limit = Math.min(usual / 2, ...theirs);
  const value = mean(own.products) / own.ideal;
  return {
    value,
    limit,
    p: chanceOfExcess(limit - value, Math.sqrt(variance(own.products) / own.products.length) / own.ideal),
    evidence: `Asked ${own.products.length} questions twice, its steadiness was ${value.toFixed(2)} and the panel's ${usual.toFixed(2)}, where 1 is a model that knows some answers and guesses the rest, and 0 is one that is right at random.`,
  };
}
