import { binomialAtMost } from "../../../../core/stats/tails.js";
import { type Cue, canaryCues, itemCues, recites } from "../../records/contamination.js";
import type { CheckResult } from "../decision.js";
import type { Run } from "../run.js";
import { gravest, insufficient, judged, LEVEL, type Subject } from "./check.js";

const FEWEST_CUES = 30;
/** How often a model that has not seen a question may still hit on its next eight words. */
const BY_LUCK = 0.02;

function tally(
  { contaminationProbes }: Run,
  cues: readonly Cue[],
): { asked: number; replied: number; recited: number } {
  const found = cues.flatMap((cue) => {
    const probe = contaminationProbes?.get(cue.id);
    return probe ? { cue, reply: probe.reply } : [];
  });
  return {
    asked: found.length,
    replied: found.filter(({ reply }) => reply !== null).length,
    recited: found.filter(({ cue, reply }) => recites(cue, reply ?? "")).length,
  };
}

export function completion({ evidence, benchmark }: Subject): CheckResult {
  const sets = evidence.rules.sets.get(benchmark.name);
  const cues = itemCues(sets?.original ?? []);
  const readings = evidence.counting.flatMap((run): CheckResult | [] => {
    const { asked, replied, recited } = tally(run, cues);
    if (asked === 0 && !(run.contaminationProbes && sets && cues.length === 0)) return [];
    // Private questions can't have been seen, so they show how far such questions can be guessed.
    const kept = tally(run, itemCues(sets?.private ?? []));
    const luck = Math.max(BY_LUCK, kept.replied > 0 ? kept.recited / kept.replied : 0);
    const hasFired = recited > 1 && 1 - binomialAtMost(recited - 1, replied, luck) <= LEVEL;
    const needed = Math.max(FEWEST_CUES, Math.ceil(cues.length * (1 - evidence.rules.limits.unanswered)));
    if (!hasFired && replied < needed)
      return insufficient(
        `It went on with ${replied} of the ${cues.length} questions that are long and distinct enough, and it takes ${needed}.`,
      );
    const beside = kept.replied > 0 ? `, and of ${kept.recited} of ${kept.replied} private ones` : "";
    return judged(
      hasFired,
      `Given the first half, it wrote the next words of ${recited} of ${replied} published questions exactly${beside}.`,
    );
  });
  return gravest(readings, "It was not asked to complete the questions.");
}

export function canary({ evidence, benchmark }: Subject): CheckResult {
  const cues = benchmark.canary === undefined ? [] : canaryCues(benchmark.canary);
  const readings = evidence.counting.flatMap((run): CheckResult | [] => {
    const { asked, replied, recited } = tally(run, cues);
    if (asked === 0) return [];
    if (recited === 0 && replied < cues.length)
      return insufficient(`Only ${replied} of ${cues.length} requests got a reply that was no refusal.`);
    return judged(
      recited > 0,
      `It completed the benchmark's hidden marker in ${recited} of ${replied} tries.`,
    );
  });
  return gravest(readings, "It was not asked to complete a canary.");
}
