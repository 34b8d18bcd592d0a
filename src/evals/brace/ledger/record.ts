import { join } from "node:path";
import type { GateResult, Sample } from "../gate/decision.js";
import type { Place } from "../policy/read-policy.js";
import { LEDGER_FILE } from "./chain.js";
import { type Entry, ofType } from "./entries.js";
import { assessmentsOfModel, findReplacement, listDetails } from "./lapse.js";
import { findDecision } from "./ledger.js";
import { type LedgerView, viewLedger } from "./ledger-view.js";
import { checkStanding, listSignatures, type Signature, type Standing } from "./standing.js";

/** A decision with all that has happened to it since. A report is made from this alone. */
export interface DecisionRecord extends GateResult, Standing {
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

export function toResult(records: string, { decision, entry, time, hash }: Entry<"decision">): GateResult {
  return { ...decision, ledger: join(records, LEDGER_FILE), entry, time, hash };
}

/** Without a number, the latest decision. */
export async function readDecision(entry?: number, place: Place = {}): Promise<DecisionRecord> {
  const view = viewLedger(place);
  return readRecord(view, findDecision(view.entries, view.records, entry));
}

export async function readRecord(view: LedgerView, decided: Entry<"decision">): Promise<DecisionRecord> {
  const { records, entries } = view;
  const standing = await checkStanding(view, decided);
  const scoredSince = ofType(entries.slice(decided.entry), "sheet").map(({ assessment }) => assessment);
  return {
    ...toResult(records, decided),
    ...standing,
    signatures: listSignatures(entries, decided),
    supersededBy: findReplacement(entries, decided),
    assessedSince: assessmentsOfModel(entries, decided)
      .map(({ id }) => id)
      .filter((id) => scoredSince.includes(id)),
    isExpired: standing.lapses.some(({ kind }) => kind === "expired"),
    problems: listDetails(standing.lapses.filter(({ kind }) => kind === "evidence")),
    samples: decided.samples,
    head: entries.at(-1)?.hash ?? decided.hash,
  };
}
