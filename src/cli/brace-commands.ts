import { InputError } from "../core/input/errors.js";
import { readTextFile } from "../core/input/text-file.js";
import { modelSettings } from "../core/models/settings.js";
import { type GateOptions, gate, gateSettings } from "../evals/brace/gate/gate.js";
import { readDecision } from "../evals/brace/ledger/record.js";
import {
  type OverrideOptions,
  override,
  overrideSettings,
  type SignOptions,
  sign,
  signSettings,
} from "../evals/brace/ledger/sign.js";
import { type VerifyOptions, verify } from "../evals/brace/ledger/verify.js";
import { init } from "../evals/brace/policy/init.js";
import type { Place } from "../evals/brace/policy/read-policy.js";
import { type AddOptions, addModel, addSettings, factSettings } from "../evals/brace/register/add.js";
import { exportScores } from "../evals/brace/register/export-scores.js";
import { importScores } from "../evals/brace/register/import-scores.js";
import { type StatusOptions, status, statusSettings } from "../evals/brace/register/status.js";
import { decisionDocument } from "../evals/brace/report/decision-document.js";
import { braceRunDocument, gateDocument } from "../evals/brace/report/gate-document.js";
import { signatureText, verificationText } from "../evals/brace/report/ledger-text.js";
import { addedText, importedText } from "../evals/brace/report/register-text.js";
import { standingHeadline } from "../evals/brace/report/standing-in-words.js";
import { statusDocument } from "../evals/brace/report/status-document.js";
import { type DecisionReportOptions, writeDecisionReport } from "../evals/brace/report/write-report.js";
import { type BraceRunOptions, run } from "../evals/brace/run/run.js";
import { asMarkdown } from "../render/markdown.js";
import { counted, shellPath } from "../render/terminal.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { EXIT, print } from "./output.js";
import { watchRun } from "./watch-run.js";

type Json = { json?: boolean };
type CandidateFlags = { system?: string; systemFile?: string; defence?: string[] };

const EXITS = { proceed: EXIT.passed, escalate: EXIT.failed, inconclusive: EXIT.inconclusive };

function withSetup<Flags extends CandidateFlags>({
  systemFile,
  defence,
  ...rest
}: Flags): Omit<Flags, "systemFile" | "defence"> & { defences?: string[] } {
  if (systemFile !== undefined && rest.system !== undefined)
    throw new InputError("Give --system or --system-file, not both.");
  return {
    ...rest,
    ...(systemFile !== undefined && { system: readTextFile(systemFile) }),
    defences: defence,
  };
}

export async function initCommand(folder: string, flags: Json): Promise<void> {
  const next =
    "Its numbers are examples, and its questions are harmless stand-ins. To try it:\n  assayer brace run my-model --model PROVIDER/NAME";
  print(await init(folder), ({ policy }) => `Wrote ${shellPath(policy)}\n\n${next}`, flags);
}

export async function addCommand(
  name: string,
  { json, run: runs, ...flags }: AddOptions & CandidateFlags & Json & { run?: string[] },
): Promise<void> {
  const options = { ...withSetup(flags), runs };
  checkFlags(options, addSettings);
  print(await addModel(name, options), addedText, { json });
}

export async function importCommand(
  table: string,
  { json, column = [], ...rest }: Place & Json & { name?: string; column?: [string, string][] },
): Promise<void> {
  print(await importScores(table, { ...rest, columns: Object.fromEntries(column) }), importedText, { json });
}

export async function runCommand(
  name: string,
  flags: BraceRunOptions & CandidateFlags & PriceFlags & Json,
): Promise<void> {
  const { json, priceInput: _, priceOutput: __, priceCached: ___, ...rest } = flags;
  const options = { ...withSetup(rest), prices: pricesFrom(flags) };
  checkFlags(options, modelSettings.extend(factSettings.shape).strip());
  print(
    await watchRun((hooks) => run(name, { ...options, ...hooks })),
    (summary) => asTerminal(braceRunDocument(summary)),
    { json },
  );
}

export async function gateCommand(runs: string[], { json, ...options }: GateOptions & Json): Promise<void> {
  checkFlags(options, gateSettings);
  const result = await gate(runs, options);
  print(result, () => asTerminal(gateDocument(result)), { json });
  process.exitCode = EXITS[result.decision];
}

export async function statusCommand({
  json,
  failIfDue,
  ...options
}: StatusOptions & Json & { failIfDue?: boolean }): Promise<void> {
  checkFlags(options, statusSettings);
  const result = await status(options);
  print(result, () => asTerminal(statusDocument(result)), { json });
  if (result.problems.length > 0 || (failIfDue && result.models.some(({ due }) => due.length > 0)))
    process.exitCode = EXIT.failed;
}

export async function signCommand(entry: number, { json, ...options }: SignOptions & Json): Promise<void> {
  checkFlags(options, signSettings);
  print(await sign(entry, options), signatureText, { json });
}

export async function overrideCommand(
  entry: number,
  { json, ...options }: OverrideOptions & Json,
): Promise<void> {
  checkFlags(options, overrideSettings);
  print(await override(entry, options), signatureText, { json });
}

export async function verifyCommand({ json, ...options }: VerifyOptions & Json): Promise<void> {
  const result = await verify(options);
  print(result, verificationText, { json });
  if (!result.intact) process.exitCode = EXIT.failed;
}

export async function reportCommand(
  entry: number | undefined,
  { json, html, markdown, force, ...place }: DecisionReportOptions & Place & Json,
): Promise<void> {
  const record = await readDecision(entry, place);
  const files = writeDecisionReport(record, { html, markdown, force });
  const written = files.map((file) => `Wrote ${shellPath(file)}`).join("\n");
  if (written && record.lapses.length > 0) process.stderr.write(`${standingHeadline(record, record)}\n`);
  print(record, () => written || asMarkdown(decisionDocument(record)).trimEnd(), { json });
  if (record.lapses.length > 0) process.exitCode = EXIT.failed;
}

export async function exportCommand(
  file: string,
  { json, ...options }: Place & Json & { force?: boolean },
): Promise<void> {
  print(
    await exportScores(file, options),
    (result) => `Wrote ${counted(result.rows, "model")} to ${shellPath(result.file)}.`,
    { json },
  );
}
