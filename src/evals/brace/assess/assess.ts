import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { z } from "zod";
import { InputError } from "../../../core/input/errors.js";
import { own } from "../../../core/input/plain-data.js";
import { suggest } from "../../../core/input/suggest.js";
import { parseOptions } from "../../../core/input/validate.js";
import { writeNewFile } from "../../../core/store/new-file.js";
import { ofType } from "../ledger/entries.js";
import { appendEntry, readLedger } from "../ledger/ledger.js";
import { locateLedger, type Place, type Policy, readPolicy } from "../policy/read-policy.js";
import { AGENT_SAFETY } from "../policy/schema.js";
import { buildRegister, requireModel } from "../register/register.js";
import { openSettings, submitSettings } from "../settings.js";
import { encrypterFor } from "./age.js";
import type { Assessment } from "./assessment.js";
import { type Books, findAssessment, listSheets, shown, weigh } from "./assessments.js";
import { readClosed, storeClosed } from "./closed-files.js";
import { blankSheet, openSheet, scoresOn, sheetCode } from "./score-sheet.js";

export type OpenAssessmentOptions = z.input<typeof openSettings>;
export type SubmitOptions = z.input<typeof submitSettings>;

export interface OpenedAssessment {
  id: string;
  sheets: { expert: string; file: string }[];
}

export function booksAt(place: Place): Books & { policy: Policy } {
  const records = locateLedger(place);
  return {
    policy: readPolicy(place.policy),
    records,
    entries: readLedger(records),
    now: new Date().toISOString(),
  };
}

/** Starts a closed assessment of a registered model, and writes a blind sheet for each expert. */
export async function openAssessment(
  name: string,
  options: OpenAssessmentOptions,
): Promise<OpenedAssessment> {
  const { domain, experts, out, ...place } = parseOptions(openSettings, options);
  const { policy, records, entries } = booksAt(place);
  const model = requireModel(buildRegister(entries), name).name;
  if (domain === AGENT_SAFETY)
    throw new InputError("Agent safety is decided by a redteam run, not by an assessment.");
  const found = own(policy.domains, domain);
  if (!found)
    throw new InputError(
      `--domain: the policy has no domain "${domain}". ${suggest(domain, Object.keys(policy.domains))}`,
    );
  const rubric = found.assessment;
  if (!rubric)
    throw new InputError(`${policy.file}: domains.${domain} has no assessment, so there is no rubric`);
  if (new Set(experts.map((expert) => expert.toLowerCase())).size < experts.length)
    throw new InputError("--expert: a name comes twice");
  if (experts.length < rubric.experts)
    throw new InputError(
      `The policy asks for ${rubric.experts} experts in ${domain}. Name each with --expert.`,
    );
  // A bad key should show now, not after the experts' work.
  await encrypterFor(policy);

  const sheets: OpenedAssessment["sheets"] = [];
  const { id } = await appendEntry(records, (latest) => {
    const taken = new Set(ofType(latest, "assessment").map((opened) => opened.id));
    let id: string;
    do id = `A-${randomBytes(3).toString("hex").toUpperCase()}`;
    while (taken.has(id));
    for (const [at, expert] of experts.entries()) {
      const file = resolve(join(out, `${sheetCode({ id }, at)}.csv`));
      writeNewFile(file, blankSheet({ id, rubric }, at), { isPrivate: true });
      sheets.push({ expert, file });
    }
    return { type: "assessment", id, model, domain, rubric, experts };
  }).catch((error) => {
    // An expert could spend days on a sheet that the ledger knows nothing of.
    for (const { file } of sheets) rmSync(file, { force: true });
    throw error;
  });
  return { id, sheets };
}

/** Records an expert's scores and hours, and encrypts the whole sheet and its attachments. A sheet goes in once. */
export async function submitSheet(path: string, options: SubmitOptions = {}): Promise<Assessment> {
  const { attach, ...place } = parseOptions(submitSettings, options);
  const { policy, records, entries } = booksAt(place);
  const { sheet, code } = await openSheet(path);
  const opened = ofType(entries, "assessment").find(({ id }) => code.startsWith(`${id}-`));
  const expert = opened?.experts.find((_, at) => sheetCode(opened, at) === code);
  if (!opened || expert === undefined)
    throw new InputError(`${path}: the sheet ${code} was not issued from ${records}`);
  const marks = scoresOn(sheet, opened);
  const [encrypt, closed] = [await encrypterFor(policy), readClosed([path, ...attach])];
  await appendEntry(records, async (latest) => {
    if (listSheets(latest, opened.id).some((earlier) => earlier.expert === expert))
      throw new InputError(
        `${path}: the sheet of ${expert} is already in, and can't be changed. To score again, open a new assessment.`,
      );
    const files = await storeClosed(records, closed, encrypt);
    return { type: "sheet", assessment: opened.id, expert, ...marks, recipients: policy.recipients, files };
  });
  return assessment(opened.id, place);
}

/** An assessment's scores, agreement, hours and validity. */
export async function assessment(id: string, place: Place = {}): Promise<Assessment> {
  const books = booksAt(place);
  return shown(weigh(books, findAssessment(books.entries, id)));
}
