import { statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { unlessItFails } from "../../../core/input/errors.js";
import { isRecord } from "../../../core/input/plain-data.js";
import { readJsonLines } from "../../../core/store/json-lines.js";
import type { GateResult } from "../gate/decision.js";
import type { Entry } from "./entries.js";
import { DECISIONS_FILE } from "./evidence.js";
import { withholdFromDecision } from "./withhold-keys.js";

/** The decisions that a `brace` run keeps of itself, the oldest first. */
export function readDecisionCopies(folder: string): GateResult[] {
  const path = join(folder, DECISIONS_FILE);
  if (!unlessItFails(() => statSync(path).isFile())) return [];
  return Array.from(readJsonLines(path), ({ value }) => value)
    .filter((value): value is GateResult => isRecord(value) && Array.isArray(value.domains))
    .map(withholdFromDecision);
}

/** Whether the run has a copy of this entry that says something else. */
export function hasAlteredCopy(folder: string, { decision, entry, time, hash }: Entry<"decision">): boolean {
  return readDecisionCopies(folder)
    .filter((copy) => copy.hash === hash || (copy.entry === entry && copy.time === time))
    .some(({ ledger: _, ...copy }) => !isDeepStrictEqual(copy, { ...decision, entry, time, hash }));
}
