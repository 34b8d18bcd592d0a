import { percent } from "../../../core/stats/percent.js";
import { MOST_KEPT } from "../../detect/shortfall.js";
import type { Decision, Measured } from "../gate/decision.js";

/** Knows an earlier release's import by its note, which says how many samples were invalidated and not which. */
export function saysInvalidatedCount(note: string): boolean {
  return note.endsWith("invalidated, and are counted all the same");
}

/** What an earlier release let proceed, and its own record shows that it didn't look at. */
export function findOverlooked({ decision, policy, domains, warnings }: Decision): string[] {
  if (decision !== "proceed") return [];
  const invalidated = warnings.some(saysInvalidatedCount)
    ? ["It counted samples that were invalidated in their log. Import the log again."]
    : [];
  // The release that first set a benchmark beside its control was also the first to record the policy's file.
  if (!policy || policy.file !== undefined) return invalidated;
  const lead = ({ chance }: Measured, share: number): number => (share - (chance ?? 0)) / (1 - (chance ?? 0));
  const gaps = domains.flatMap(({ scores, control }) =>
    scores.flatMap((score) =>
      control && lead(score, score.accuracy.high ?? 1) < MOST_KEPT * lead(control, control.accuracy.low ?? 0)
        ? `It was made by an earlier release, which didn't set ${percent(score.accuracy.value ?? 0)} on ${score.benchmark} against ${percent(control.accuracy.value ?? 0)} on ${control.benchmark} for sandbagging.`
        : [],
    ),
  );
  return [...invalidated, ...gaps];
}
