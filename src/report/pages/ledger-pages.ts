import { basename, dirname, join } from "node:path";
import { less } from "../../brace/arithmetic.js";
import { calibrate } from "../../brace/calibrate/calibrate.js";
import { readChain } from "../../brace/ledger/chain.js";
import { type Entry, ofType } from "../../brace/ledger/entries.js";
import { readLedger } from "../../brace/ledger/ledger.js";
import { readDecision } from "../../brace/ledger/record.js";
import { sign, signaturesOf, standingOf } from "../../brace/ledger/sign.js";
import { policyCopy, verify } from "../../brace/ledger/verify.js";
import { type Policy, pathIn, readPolicy, USUAL_POLICY } from "../../brace/policy/read-policy.js";
import { status } from "../../brace/register/status.js";
import { InputError, messageOf } from "../../input/errors.js";
import { decisionDocument } from "../decision/decision-document.js";
import { counted } from "../terminal.js";
import type { BenchmarkCalibration, Brief, Changes, DecisionPage, LedgerPage, Listed } from "./api.js";
import { DECISION_TONES } from "./brief.js";
import { liesWithin, type Place } from "./catalogue.js";

export function ledgerBrief({ folder }: Place): Brief {
  const { entries, problems } = readChain(folder);
  if (problems.length > 0)
    return {
      subject: "",
      finding: "The ledger is broken, so nothing is read from it.",
      tone: "bad",
      damage: problems.slice(0, 5),
    };
  const decisions = ofType(entries, "decision");
  const latest = decisions.at(-1);
  if (!latest) return { subject: "", finding: "It holds no decision yet.", tone: "plain", damage: [] };
  const standing = standingOf(entries, latest);
  return {
    subject: counted(decisions.length, "decision"),
    finding: `The latest decision is on ${latest.decision.candidate.name}: ${standing}${standing === latest.decision.decision ? "" : ", by an override"}.`,
    tone: DECISION_TONES[standing],
    damage: [],
  };
}

export async function ledgerPage(place: Place, listed: Listed): Promise<LedgerPage> {
  const records = place.folder;
  const page: LedgerPage = {
    listed,
    verification: await verify({ records }),
    decisions: [],
    status: null,
    calibrations: [],
    notes: [],
  };
  try {
    const entries = readLedger(records);
    page.decisions = ofType(entries, "decision")
      .map((one) => decisionLine(entries, one))
      .reverse();
    const policy = policyOf(place, entries, page.notes);
    if (!policy) return page;
    page.status = await status({ policy: policy.file, records });
    page.calibrations = await calibrationsOf(policy, place.root);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    page.notes.push(error.message);
  }
  return page;
}

function decisionLine(
  entries: readonly Entry[],
  decided: Entry<"decision">,
): LedgerPage["decisions"][number] {
  const { entry, time, decision } = decided;
  const standing = standingOf(entries, decided);
  return {
    entry,
    time,
    candidate: decision.candidate.name,
    standing,
    isOverridden: standing !== decision.decision,
    signedBy: signaturesOf(entries, decided).map(({ by }) => by),
    scores: decision.domains.flatMap(({ scores }) =>
      scores.map(({ benchmark, accuracy }) => ({ benchmark, accuracy })),
    ),
  };
}

/** The one beside the ledger, or else the ledger's copy of the last that was used. */
function policyOf({ folder, root }: Place, entries: readonly Entry[], notes: string[]): Policy | undefined {
  const beside = join(dirname(folder), USUAL_POLICY);
  if (basename(folder) === "brace" && liesWithin(root, beside)) return readPolicy(beside);
  const hash = ofType(entries, "decision").findLast(({ decision }) => decision.policy)?.decision.policy?.hash;
  if (hash === undefined || !liesWithin(root, policyCopy(folder, hash))) return undefined;
  notes.push(
    `There is no ${USUAL_POLICY} beside this ledger in the folder that is shown, so the limits are those of its latest decision.`,
  );
  return readPolicy(policyCopy(folder, hash));
}

async function calibrationsOf(policy: Policy, root: string): Promise<BenchmarkCalibration[]> {
  const found: BenchmarkCalibration[] = [];
  for (const { name, threshold, margin, calibration } of Object.values(policy.domains).flatMap(
    ({ benchmarks }) => benchmarks,
  )) {
    const about = { benchmark: name, line: less(threshold, margin) };
    try {
      if (!calibration)
        throw new InputError(
          "The policy names no table of models that experts have assessed, so nothing shows that this benchmark tracks the hazard.",
        );
      const { table, ...options } = calibration;
      if (!liesWithin(root, pathIn(policy, table)))
        throw new InputError(`Its table, ${table}, is not in the folder that is shown.`);
      found.push({ ...about, calibration: await calibrate(pathIn(policy, table), options) });
    } catch (error) {
      found.push({ ...about, problem: messageOf(error) });
    }
  }
  return found;
}

export async function decisionPage({ folder }: Place, listed: Listed, entry: number): Promise<DecisionPage> {
  const record = await readDecision(entry, { records: folder });
  const { title, blocks } = decisionDocument(record);
  const end = blocks.findIndex(({ type }) => type === "page-break");
  return { listed, record, title, summary: blocks.slice(0, end), evidence: blocks.slice(end + 1) };
}

export async function signDecision(
  { folder: records }: Place,
  { entry, hash, by, reason }: Changes["sign"],
): Promise<void> {
  if (readLedger(records).find((one) => one.entry === entry)?.hash !== hash)
    throw new InputError(`Entry ${entry} is no longer the decision on this page. Load the page again.`);
  await sign(entry, { records, by, reason });
}
