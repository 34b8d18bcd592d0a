import { locateLedger, type Place, readPolicy } from "../policy/read-policy.js";
import type { Entry } from "./entries.js";
import { type checkEvidence, stateOfOnce } from "./evidence.js";
import { readLedger } from "./ledger.js";
import { type CurrentPolicy, readCurrentPolicy } from "./policy-change.js";

/** A ledger and the files that it speaks of, at one moment. Each file is read once, however many decisions name it. */
export interface LedgerView {
  records: string;
  entries: readonly Entry[];
  now: string;
  /** The policy that the user named. Without one, each decision's own is found. */
  policyFile?: string;
  look: typeof checkEvidence;
  readPolicy(file: string): Promise<CurrentPolicy | undefined>;
}

export function viewLedger(
  place: Place,
  entries: readonly Entry[] = readLedger(locateLedger(place)),
): LedgerView {
  const policies = new Map<string, Promise<CurrentPolicy | undefined>>();
  return {
    records: locateLedger(place),
    entries,
    now: new Date().toISOString(),
    policyFile: place.policy && readPolicy(place.policy).file,
    look: stateOfOnce(),
    readPolicy(file) {
      const read = policies.get(file) ?? readCurrentPolicy(file);
      policies.set(file, read);
      return read;
    },
  };
}
