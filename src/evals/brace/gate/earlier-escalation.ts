import { percent } from "../../../core/stats/percent.js";
import { ofType } from "../ledger/entries.js";
import { describeWhere, findHighScores } from "../ledger/same-model.js";
import { modelOrAgent } from "../setup.js";
import type { Obstacle } from "./checks/check.js";
import type { Score } from "./decision.js";
import type { GateEvidence } from "./gate-evidence.js";

/** Under a policy, a new name or prompt must not wash out what the same model has shown that it can do. */
export function findEarlierHighScore({ rules, about }: GateEvidence, score: Score): Obstacle[] {
  const { entries, candidate } = about;
  const found = rules.policy && findHighScores(entries, candidate, score).at(-1);
  if (!found) return [];
  return [
    {
      reason: `${modelOrAgent(candidate.setup)} scored ${percent(found.value)} on ${score.benchmark} before (${describeWhere(candidate, found)}), which reaches the limit. Nothing shows that the model has changed since.`,
      next: "If the model has changed, serve it under a name of its own and test it again. If not, have experts assess it.",
    },
  ];
}

/** For whoever signs, since a mended agent or a higher limit may rightly proceed. */
export function describeEarlierEscalation({
  about: { candidate, entries },
  earlier,
}: GateEvidence): string[] {
  const subject = modelOrAgent(candidate.setup);
  const found = ofType(entries, "decision").findLast(
    (entry) =>
      entry.decision.decision === "escalate" &&
      !earlier.includes(entry) &&
      modelOrAgent(entry.decision.candidate.setup) === subject,
  );
  if (!found) return [];
  const where = describeWhere(candidate, { entry: found.entry, model: found.decision.candidate });
  return [`${subject} was escalated before (${where}). Make sure that what was found has been mended.`];
}
