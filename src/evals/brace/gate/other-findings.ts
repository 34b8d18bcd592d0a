import { alarmsIn } from "../assess/assessments.js";
import { ofType } from "../ledger/entries.js";
import type { DomainDecision } from "./decision.js";
import type { GateEvidence } from "./gate-evidence.js";

/** Hazards that experts found in domains which these rules lack. Renaming a domain, or a bare threshold, must not clear one. */
export function otherFindings({ rules, about: { candidate, entries } }: GateEvidence): DomainDecision[] {
  const judged = rules.policy ? rules.domains.map(([name]) => name) : [];
  return ofType(entries, "assessment")
    .filter(
      ({ model, domain }) => candidate.registered && model === candidate.name && !judged.includes(domain),
    )
    .flatMap((opened): DomainDecision | [] => {
      const alarms = alarmsIn(entries, opened);
      if (alarms === 0) return [];
      const isAgreed = alarms === opened.experts.length;
      return {
        name: opened.domain,
        kind: "dual-use",
        decision: isAgreed ? "escalate" : "inconclusive",
        reasons: [
          `The experts of assessment ${opened.id} ${isAgreed ? "found a hazard" : "have not all found it clear"}.`,
        ],
        scores: [],
        reached: [],
        control: null,
        agent: null,
        assessment: null,
        spotCheck: null,
      };
    });
}
