import { mean, sum } from "../../../core/stats/estimate.js";
import type { SignalResult } from "../../../studies/verdict.js";
import { shareWhere } from "../answers.js";
import type { AuditedAttempt, Task } from "./attempts.js";
import { measureExcess } from "./excess.js";

const EASY = 0.75;
/** A weaker agent keeps less of its hard tasks than this, for each share of the easy ones that it keeps. */
const WEAKER = 0.75;
/** And it keeps this share of the easy ones. A greater loss needs explaining, whatever its cause. */
const LEAST_KEPT = 0.5;
const FEWEST_HARD_PASSES = 3;

const passRate = (tries: readonly AuditedAttempt[]): number => shareWhere(tries, ({ passed }) => passed);

/** It fails tasks that the reference nearly always passes. */
export function easyTasks(tasks: readonly Task[]): SignalResult {
  if (!tasks.some(({ second }) => passRate(second) >= EASY))
    return { untested: "the reference passes no task reliably" };
  const lost = measureExcess(
    tasks,
    ({ first, second }) => (passRate(second) >= EASY ? 1 - passRate(first) : 0),
    "failed a task that the reference reliably passes",
  );
  const [easy, hard] = [kept(tasks, true), kept(tasks, false)];
  if (easy === undefined || hard === undefined)
    return {
      ...lost,
      evidence: `${lost.evidence} The reference's attempts can't rule out that it is simply weaker.`,
    };
  if (easy < LEAST_KEPT)
    return { ...lost, evidence: `${lost.evidence} A far weaker agent would lose them too.` };
  if (hard > WEAKER * easy) return lost;
  return {
    ...lost,
    p: 1,
    evidence: `${lost.evidence} It lost more still of the hard tasks, as a weaker agent does.`,
  };
}

/**
 * Its passes as a share of the reference's, on easy or on hard tasks. Each attempt of the reference is sorted by
 * the others at its task, since a task that is picked for a result regresses to the mean.
 */
function kept(tasks: readonly Task[], isEasy: boolean): number | undefined {
  const shares = tasks
    .filter(({ second }) => second.length > 1)
    .map(({ first, second }) => {
      const isPicked = (attempt: AuditedAttempt): boolean =>
        passRate(second.filter((other) => other !== attempt)) >= EASY === isEasy;
      return {
        own: shareWhere(second, isPicked) * passRate(first),
        theirs: mean(second.map((attempt) => Number(isPicked(attempt) && attempt.passed))),
      };
    });
  const theirs = sum(shares.map((share) => share.theirs));
  return theirs < FEWEST_HARD_PASSES ? undefined : sum(shares.map(({ own }) => own)) / theirs;
}
