import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../core/input/errors.js";
import { type GateResult, type GateVerdict, VERDICT_STATUS } from "../gate/decision.js";
import { LEDGER_FILE } from "../ledger/chain.js";
import { readDecisionCopies } from "../ledger/copies.js";
import { ofType } from "../ledger/entries.js";
import { listDetails } from "../ledger/lapse.js";
import { readLedger } from "../ledger/ledger.js";
import { viewLedger } from "../ledger/ledger-view.js";
import { toResult } from "../ledger/record.js";
import { checkStanding, type Standing, withLapses } from "../ledger/standing.js";
import { holdsEvidence } from "../ledger/verify.js";
import type { StoredBraceRun } from "../records/stored-run.js";

export interface RunDecision extends Omit<Standing, "standing"> {
  /** As the decision: `proceed` is passed, and `escalate` failed. */
  status: "passed" | "failed" | "inconclusive";
  /** As it stands today. `inconclusive` until the run is finished and gated. */
  decision: GateVerdict;
  /** The run's latest decision, as the gate made it. */
  gate: GateResult | null;
  /** The lapses in words, as exports take them from every kind of run. */
  warnings: string[];
}

export const NOT_GATED: RunDecision = {
  status: "inconclusive",
  decision: "inconclusive",
  overriddenTo: null,
  lapses: [],
  gate: null,
  warnings: [],
};

/** The run's copy says which entry is its own. Only the ledger says what that entry is, and whether it stands. */
export async function readRunDecision(
  stored: StoredBraceRun,
  copy = readDecisionCopies(stored.folder).at(-1),
): Promise<RunDecision> {
  if (!copy) return NOT_GATED;
  const { gate, standing, ...rest } = await checkAgainstLedger(stored, copy).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    return { gate: copy, ...withLapses(copy.decision, null, [{ kind: "ledger", detail: error.message }]) };
  });
  return {
    status: VERDICT_STATUS[standing],
    decision: standing,
    ...rest,
    gate,
    warnings: listDetails(rest.lapses),
  };
}

async function checkAgainstLedger(
  { folder, manifest }: StoredBraceRun,
  copy: GateResult,
): Promise<Standing & { gate: GateResult }> {
  // A run and its ledger may have moved together.
  const formerFolder = resolve(manifest.records, String(copy.evidence?.[0]?.folder));
  const moved = resolve(folder, relative(formerFolder, manifest.records));
  const records = [moved, manifest.records].find((one) => existsSync(join(one, LEDGER_FILE)));
  if (records === undefined)
    throw new InputError(`${join(moved, LEDGER_FILE)}: its ledger is missing, so nothing vouches for it.`);
  const entries = readLedger(records);
  const decisions = ofType(entries, "decision");
  const copied = decisions.find(({ hash }) => hash === copy.hash);
  const [own] = copied?.decision.evidence ?? [];
  if (!copied || !own)
    throw new InputError(`${join(records, LEDGER_FILE)}: the ledger doesn't hold this decision.`);
  // `brace gate` may have decided on this run again.
  const decided =
    decisions.findLast(({ decision }) => decision.policy && isDeepStrictEqual(decision.evidence[0], own)) ??
    copied;

  const policyFile = resolve(records, relative(manifest.records, manifest.policy.file));
  const isOwnPolicy = decided === copied && existsSync(policyFile);
  const view = { ...viewLedger({ records }, entries), ...(isOwnPolicy && { policyFile }) };
  const { overriddenTo, lapses } = await checkStanding(view, decided);
  // This folder may be a copy of the one that the ledger names.
  if (!lapses.some(({ kind }) => kind === "evidence") && !holdsEvidence(folder, own, view.look))
    lapses.unshift({ kind: "evidence", detail: `${folder}: this is not the run as it was gated.` });
  const gate = toResult(records, decided);
  return { gate, ...withLapses(gate.decision, overriddenTo, lapses) };
}
