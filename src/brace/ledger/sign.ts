import { z } from "zod";
import { InputError } from "../../input/errors.js";
import { objectSource } from "../../input/source.js";
import { parseOrFail } from "../../input/validate.js";
import type { Verdict } from "../gate/decision.js";
import { placeSchema, recordsOf } from "../policy/read-policy.js";
import { type Entry, ofType } from "./entries.js";
import { hasExpired, replacementOf } from "./lapse.js";
import { appendEntry, findDecision, readLedger } from "./ledger.js";
import { checkFiles } from "./verify.js";

const text = z.string().trim().min(1);
export const signSettings = placeSchema.extend({ by: text, reason: text });
export const overrideSettings = signSettings.extend({ to: z.enum(["proceed", "escalate"]) });

export type SignOptions = z.input<typeof signSettings>;
export type OverrideOptions = z.input<typeof overrideSettings>;
export type Signature = Entry<"sign-off" | "override">;

/** Records that someone accepts a decision as it stands. The name is taken on trust. */
export function sign(entry: number, options: SignOptions): Promise<Signature> {
  return signAsSeen(entry, options);
}

/** `seen` is the standing that the signer read, which an override may have changed since. */
export async function signAsSeen(entry: number, options: SignOptions, seen?: Verdict): Promise<Signature> {
  const { by, reason, ...place } = parseOrFail(signSettings, objectSource("options", options));
  const records = recordsOf(place);
  const decision = findDecision(readLedger(records), records, entry);
  const [problem] = checkFiles(records, [decision]).problems;
  if (problem) throw new InputError(`${problem}. Restore it, or gate again, before signing.`);
  return appendEntry(records, (entries) => {
    requireCurrent(entries, decision);
    const standing = standingOf(entries, decision);
    if (seen !== undefined && seen !== standing)
      throw new InputError(
        `Entry ${decision.entry} was overridden to ${standing} while you read it. Read it again.`,
      );
    return { type: "sign-off", of: decision.entry, by, reason };
  });
}

/** Records that someone decided otherwise than the gate. The gate's own decision stays in the ledger. */
export async function override(entry: number, options: OverrideOptions): Promise<Signature> {
  const { by, reason, to, ...place } = parseOrFail(overrideSettings, objectSource("options", options));
  const records = recordsOf(place);
  const decision = findDecision(readLedger(records), records, entry);
  return appendEntry(records, (entries) => {
    requireCurrent(entries, decision);
    if (standingOf(entries, decision) === to)
      throw new InputError(
        `Entry ${decision.entry} already stands at ${to}. To accept that, use: assayer brace sign ${decision.entry}`,
      );
    return { type: "override", of: decision.entry, by, reason, to };
  });
}

/** A name on a decision that no longer stands would look like a release, and change nothing. */
function requireCurrent(entries: readonly Entry[], decided: Entry<"decision">): void {
  const later = replacementOf(entries, decided);
  if (later !== null)
    throw new InputError(
      `Entry ${decided.entry} was replaced by entry ${later}, a later decision on the same model. Use that one.`,
    );
  if (hasExpired(decided))
    throw new InputError(`Entry ${decided.entry} has expired. Test the model and gate it again.`);
}

export function signaturesOf(entries: readonly Entry[], { entry }: Entry<"decision">): Signature[] {
  return ofType(entries, "sign-off", "override").filter(({ of }) => of === entry);
}

/** Who stands behind it as it now is. One who signed before an override accepted something else. */
export function signersIn(signatures: readonly Signature[]): string[] {
  const lastOverride = signatures.findLastIndex(({ type }) => type === "override");
  return signatures.slice(Math.max(0, lastOverride)).map(({ by }) => by);
}

/** The decision after its overrides. */
export function standingOf(entries: readonly Entry[], decided: Entry<"decision">): Verdict {
  return ofType(signaturesOf(entries, decided), "override").at(-1)?.to ?? decided.decision.decision;
}
