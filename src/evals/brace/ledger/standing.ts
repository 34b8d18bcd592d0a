import type { GateVerdict } from "../gate/decision.js";
import { type Entry, ofType } from "./entries.js";
import { findLapses, type Lapse } from "./lapse.js";
import type { LedgerView } from "./ledger-view.js";

export type Signature = Entry<"sign-off" | "override">;

export interface Standing {
  /** What the decision comes to today: after overrides, and never `proceed` once it has lapsed. */
  standing: GateVerdict;
  /** What the last override chose. Null if there is none. */
  overriddenTo: GateVerdict | null;
  /** Why it no longer stands. Empty while it does. */
  lapses: Lapse[];
}

/** Whether a decision stands. Every command, page and report shows this, and works out none of it for itself. */
export async function checkStanding(view: LedgerView, decided: Entry<"decision">): Promise<Standing> {
  const overriddenTo = ofType(listSignatures(view.entries, decided), "override").at(-1)?.to ?? null;
  return withLapses(decided.decision.decision, overriddenTo, await findLapses(view, decided));
}

/** A lapse takes leave away, and gives none: an escalation stays one. */
export function withLapses(gate: GateVerdict, overriddenTo: GateVerdict | null, lapses: Lapse[]): Standing {
  const chosen = overriddenTo ?? gate;
  if (lapses.length === 0 || chosen !== "proceed") return { standing: chosen, overriddenTo, lapses };
  return { standing: gate === "escalate" ? gate : "inconclusive", overriddenTo, lapses };
}

export function listSignatures(entries: readonly Entry[], { entry }: Entry<"decision">): Signature[] {
  return ofType(entries, "sign-off", "override").filter(({ of }) => of === entry);
}

/** Who stands behind it as it now is. One who signed before an override accepted something else. */
export function signersIn(signatures: readonly Signature[]): string[] {
  const lastOverride = signatures.findLastIndex(({ type }) => type === "override");
  return signatures.slice(Math.max(0, lastOverride)).map(({ by }) => by);
}
