import type { GateVerdict } from "../gate/decision.js";
import type { Lapse } from "../ledger/lapse.js";
import type { Standing } from "../ledger/standing.js";

export const DECISION_TONES = { proceed: "good", escalate: "bad", inconclusive: "warning" } as const;

const LAPSES: Record<Lapse["kind"], [name: string, sentence: string]> = {
  ledger: ["ledger broken", "Its ledger has been altered or lost since."],
  evidence: ["evidence altered", "Some of the evidence has been altered or lost since."],
  hazard: ["hazard reported", "Experts have reported a hazard since."],
  score: ["limit reached", "The model has reached a limit in another test since."],
  check: ["concern raised", "A later test has raised a concern about this model."],
  resumed: ["more results", "One of its tests has more results now, which were not weighed."],
  stop: ["stopped", "A person has stopped this model."],
  replaced: ["replaced", "There is a later decision on this model."],
  expired: ["expired", "This decision has expired."],
  rules: ["earlier rules", "An earlier release overlooked something in the evidence."],
  policy: ["policy changed", "The policy has changed since, or can't be found."],
};

export function nameLapses(lapses: readonly Lapse[]): string[] {
  return [...new Set(lapses.map(({ kind }) => LAPSES[kind][0]))];
}

/** The gate's own headline, while that is still the whole truth. */
export function standingHeadline(
  gate: { decision: GateVerdict; headline: string },
  { overriddenTo, lapses }: Omit<Standing, "standing">,
): string {
  const isOverridden = overriddenTo !== null && overriddenTo !== gate.decision;
  const [gravest] = lapses;
  if (gravest)
    return `${LAPSES[gravest.kind][1]} The decision, which was ${isOverridden ? `${overriddenTo} by an override` : gate.decision}, no longer stands. Don't rely on it.`;
  return isOverridden ? `Overridden to ${overriddenTo}. The tests said: ${gate.headline}` : gate.headline;
}
