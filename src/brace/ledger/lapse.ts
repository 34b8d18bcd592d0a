import { type Entry, ofType } from "./entries.js";

/** The later decision on the same model. One from a bare threshold replaces none that was made under a policy. */
export function replacementOf(
  entries: readonly Entry[],
  { entry, decision }: Entry<"decision">,
): number | null {
  const later = ofType(entries.slice(entry), "decision").findLast(
    ({ decision: { candidate, policy } }) =>
      candidate.name === decision.candidate.name && (policy || !decision.policy),
  );
  return later?.entry ?? null;
}

export function hasExpired({ decision }: Entry<"decision">, now = new Date().toISOString()): boolean {
  return decision.expires !== null && decision.expires < now;
}
