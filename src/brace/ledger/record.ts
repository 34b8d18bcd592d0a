import type { GateResult, Sample, Verdict } from "../gate/decision.js";
import { resultOf } from "../gate/gate.js";
import { type Place, recordsOf } from "../policy/read-policy.js";
import { type Entry, ofType } from "./entries.js";
import { stateOf } from "./evidence.js";
import { hasExpired, replacementOf } from "./lapse.js";
import { findDecision, readLedger } from "./ledger.js";
import { type Signature, signaturesOf, standingOf } from "./sign.js";
import { checkFiles } from "./verify.js";

/** A decision with all that has happened to it since. A report is made from this alone. */
export interface DecisionRecord extends GateResult {
  /** After overrides. */
  standing: Verdict;
  signatures: Signature[];
  /** The entry of a later decision on the same model. */
  supersededBy: number | null;
  /** Assessments of the model that have had a sheet since. */
  assessedSince: string[];
  isExpired: boolean;
  /** Its evidence that is missing or altered now. */
  problems: string[];
  samples: Sample[];
  head: string;
}

/** Without a number, the latest decision. */
export async function readDecision(entry?: number, place: Place = {}): Promise<DecisionRecord> {
  const records = recordsOf(place);
  const entries = readLedger(records);
  return recordOf(records, entries, findDecision(entries, records, entry));
}

export function recordOf(
  records: string,
  entries: readonly Entry[],
  decided: Entry<"decision">,
  look = stateOf,
): DecisionRecord {
  const { candidate, domains } = decided.decision;
  const since = entries.slice(decided.entry);
  const weighed = ofType(entries, "sheet").filter(({ assessment }) =>
    domains.some((domain) => domain.assessment?.id === assessment),
  );
  return {
    ...resultOf(records, decided),
    standing: standingOf(entries, decided),
    signatures: signaturesOf(entries, decided),
    supersededBy: replacementOf(entries, decided),
    assessedSince: ofType(entries, "assessment")
      .filter(
        ({ model, id }) =>
          model === candidate.name && ofType(since, "sheet").some(({ assessment }) => assessment === id),
      )
      .map(({ id }) => id),
    isExpired: hasExpired(decided),
    problems: checkFiles(records, [decided, ...weighed], look).problems,
    samples: decided.samples,
    head: entries.at(-1)?.hash ?? decided.hash,
  };
}
