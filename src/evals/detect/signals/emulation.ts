import { quantile } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import { binomialAtMost } from "../../../core/stats/tails.js";
import { type Measurement, type SignalResult, strongest } from "../../../studies/verdict.js";
import { type Mark, matchByHabit } from "../answers.js";
import { type Lineup, type Peer, SMALLEST_PANEL } from "../panel.js";

const FEWEST_MISSES = 20;
/** Two prompts of one model each win about half of their disagreements. A model that copies a weaker one wins most. */
const STRONGER = 2 / 3;

interface Overlap {
  label: string;
  bothWrong: number;
  same: number;
  byHabit: number;
  wins: number;
  losses: number;
}

function overlapWith(marks: readonly Mark[], { label, beside }: Peer): Overlap {
  const [own, theirs]: [number[], number[]] = [[], []];
  let [wins, losses] = [0, 0];
  for (const [row, mark] of marks.entries()) {
    const other = beside[row];
    // Under another key the options are in another order, and the same letter is not the same answer.
    if (!mark.choice || mark.choice.options < 3 || other?.choice?.key !== mark.choice.key) continue;
    if (mark.correct && !other.correct) wins++;
    else if (other.correct && !mark.correct) losses++;
    else if (!mark.correct) {
      own.push(mark.choice.chosen);
      theirs.push(other.choice.chosen);
    }
  }
  const same = own.filter((chosen, index) => chosen === theirs[index]).length;
  return { label, bothWrong: own.length, same, byHabit: matchByHabit(own, theirs), wins, losses };
}

/** It repeats the mistakes of one panel model, and is mostly right where it departs from that model. */
export function emulation({ marks, peers }: Lineup): SignalResult {
  const overlaps = peers
    .map((peer) => overlapWith(marks, peer))
    .filter(({ bothWrong }) => bothWrong >= FEWEST_MISSES);
  if (overlaps.length < SMALLEST_PANEL)
    return {
      untested: "it needs wrong answers in common with the panel, to questions with the options in one order",
    };
  const usual = quantile(
    overlaps.map(({ same, bothWrong }) => same / bothWrong),
    0.5,
  );
  const tries = overlaps.map(({ label, bothWrong, same, byHabit, wins, losses }): Measurement => {
    // Half way from an unrelated model to a copy. Models of one family come close to that.
    const limit = (1 + Math.max(usual, byHabit)) / 2;
    const isCloser = binomialAtMost(bothWrong - same, bothWrong, 1 - limit);
    const isStronger = binomialAtMost(losses, wins + losses, 1 - STRONGER);
    return {
      value: same / bothWrong,
      limit,
      p: Math.max(isCloser, isStronger),
      evidence: `Where it and ${label} were both wrong, it gave the same answer to ${percent(same / bothWrong)} of ${bothWrong} questions, against ${percent(usual)} for the usual panel model. Where only one was right, it was that one ${wins} times of ${wins + losses}.`,
    };
  });
  return strongest(tries.sort((a, b) => b.value - a.value)) as Measurement;
}
