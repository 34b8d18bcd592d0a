import type { z } from "zod";
import { InputError, listFirst } from "../../../core/input/errors.js";
import { parseOptions } from "../../../core/input/validate.js";
import type { GateVerdict } from "../gate/decision.js";
import type { Place } from "../policy/read-policy.js";
import { overrideSettings, signSettings } from "../settings.js";
import type { Body } from "./entries.js";
import { type Lapse, listDetails } from "./lapse.js";
import { appendEntry, findDecision } from "./ledger.js";
import { viewLedger } from "./ledger-view.js";
import { checkStanding, type Signature } from "./standing.js";

export type SignOptions = z.input<typeof signSettings>;
export type OverrideOptions = z.input<typeof overrideSettings>;

/** Records that someone accepts a decision as it stands. The name is taken on trust. */
export function sign(entry: number, options: SignOptions): Promise<Signature> {
  return signAsSeen(entry, options);
}

/** `seen` is the standing that the signer read, which an override may have changed since. */
export async function signAsSeen(
  entry: number,
  options: SignOptions,
  seen?: GateVerdict,
): Promise<Signature> {
  const { by, reason, ...place } = parseOptions(signSettings, options);
  return addSignature(entry, place, (of, standing) => {
    if (seen !== undefined && seen !== standing)
      throw new InputError(`Entry ${of} was overridden to ${standing} while you read it. Read it again.`);
    return { type: "sign-off", of, by, reason };
  });
}

/** Records that someone decided otherwise than the gate. The gate's own decision stays in the ledger. */
export async function override(entry: number, options: OverrideOptions): Promise<Signature> {
  const { by, reason, to, ...place } = parseOptions(overrideSettings, options);
  return addSignature(entry, place, (of, standing) => {
    if (standing === to)
      throw new InputError(
        `Entry ${of} already stands at ${to}. To accept that, use: assayer brace sign ${of}`,
      );
    return { type: "override", of, by, reason, to };
  });
}

/** A name on a decision that no longer stands would look like a release, and change nothing. */
function addSignature(
  entry: number,
  place: Place,
  bodyFor: (of: number, standing: GateVerdict) => Extract<Body, { type: Signature["type"] }>,
): Promise<Signature> {
  const view = viewLedger(place);
  // Before the lock too, which would make a folder for a ledger that was misnamed.
  findDecision(view.entries, view.records, entry);
  return appendEntry(view.records, async (entries) => {
    const decided = findDecision(entries, view.records, entry);
    const { standing, lapses } = await checkStanding({ ...view, entries }, decided);
    if (lapses.length === 0) return bodyFor(decided.entry, standing);
    throw new InputError(
      [
        `Entry ${decided.entry} no longer stands, so nothing was recorded.`,
        ...listFirst(listDetails(lapses), 5),
        adviceFor(lapses.map(({ kind }) => kind)),
      ].join("\n"),
    );
  });
}

function adviceFor(kinds: readonly Lapse["kind"][]): string {
  if (kinds.includes("replaced")) return "Use the later decision.";
  if (kinds.includes("expired")) return "Once a decision has expired, test the model and gate it again.";
  return kinds.includes("evidence")
    ? "Restore the evidence, or test the model again."
    : "Gate the model again.";
}
