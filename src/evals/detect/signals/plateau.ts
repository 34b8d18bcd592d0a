import { groupBy } from "../../../core/input/group-by.js";
import { ceilingTest } from "../../../core/stats/ceiling.js";
import { mean } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import { countWhere } from "../../../core/stats/rate.js";
import type { Measurement } from "../../../studies/verdict.js";
import { computeChance } from "../answers.js";
import type { Graded, Lineup } from "../panel.js";

const FEWEST_QUESTIONS = 300;
/** Fewer runs rank the questions so coarsely that an honest curve can seem to level off. */
const FEWEST_PEERS = 8;
/** The curve has four parameters. */
const FEWEST_BANDS = 5;
const BANDS_A_LOGIT = 3;
/** An honest model rises to this share of the panel's highest easiness, which is lower in a small panel. */
const REACH = 0.85;

const logit = ({ easiness }: Graded): number => Math.log(easiness / (1 - easiness));

/**
 * A weak model does ever better as questions get easier. One that throws away a share of its answers rises like
 * an able one, and then levels off.
 */
export function plateau({ marks, peers }: Lineup): Measurement | undefined {
  if (marks.length < FEWEST_QUESTIONS || peers.length < FEWEST_PEERS) return undefined;
  const groups = [...groupBy(marks, (mark) => Math.round(logit(mark) * BANDS_A_LOGIT)).values()];
  if (groups.length < FEWEST_BANDS) return undefined;
  const bands = groups
    .map((some) => ({ x: mean(some.map(logit)), ...countWhere(some, ({ correct }) => correct) }))
    .sort((a, b) => a.x - b.x);
  const highest = marks.reduce((most, { easiness }) => Math.max(most, easiness), 0);
  const chance = computeChance(marks);
  const limit = chance + (1 - chance) * REACH * highest;
  const { ceiling, p } = ceilingTest(bands, limit);
  return {
    value: ceiling,
    limit,
    p,
    evidence: `As questions get easier, its accuracy levels off near ${percent(ceiling)}. An honest model's keeps rising, to ${percent(limit)} or more.`,
  };
}
