import { keygen } from "../evals/brace/assess/age.js";
import {
  assessment,
  type OpenAssessmentOptions,
  openAssessment,
  openSettings,
  type SubmitOptions,
  submitSheet,
} from "../evals/brace/assess/assess.js";
import { type DecryptOptions, decryptAssessment } from "../evals/brace/assess/closed-files.js";
import type { Place } from "../evals/brace/policy/read-policy.js";
import {
  assessmentText,
  decryptedText,
  keyText,
  openedText,
  submittedText,
} from "../evals/brace/report/assessment-text.js";
import { checkFlags } from "./flag-settings.js";
import { print } from "./output.js";

type Json = { json?: boolean };

export async function keygenCommand(file: string, flags: Json): Promise<void> {
  print(await keygen(file), keyText, flags);
}

export async function openCommand(
  name: string,
  { json, expert, ...rest }: Omit<OpenAssessmentOptions, "experts"> & Json & { expert: string[] },
): Promise<void> {
  const options = { ...rest, experts: expert };
  checkFlags(options, openSettings);
  print(await openAssessment(name, options), openedText, { json });
}

export async function submitCommand(
  sheet: string,
  { json, ...options }: SubmitOptions & Json,
): Promise<void> {
  print(await submitSheet(sheet, options), submittedText, { json });
}

export async function showCommand(id: string, { json, ...place }: Place & Json): Promise<void> {
  print(await assessment(id, place), assessmentText, { json });
}

export async function decryptCommand(id: string, { json, ...options }: DecryptOptions & Json): Promise<void> {
  print(await decryptAssessment(id, options), decryptedText, { json });
}
