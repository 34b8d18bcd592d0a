import { dayOf } from "../../../core/stats/arithmetic.js";
import {
  counted,
  inert,
  oneLine,
  paint,
  paragraphs,
  shellPath,
  table,
  wrap,
} from "../../../render/terminal.js";
import type { OpenedAssessment } from "../assess/assess.js";
import type { Assessment } from "../assess/assessment.js";
import type { Decrypted } from "../assess/closed-files.js";

export function keyText({ identity, recipient }: { identity: string; recipient: string }): string {
  return `Wrote the secret key to ${shellPath(identity)}. Keep it away from the ledger. Add this to the policy:\n\nrecipients:\n  your-name: ${recipient}`;
}

export function openedText({ id, sheets }: OpenedAssessment): string {
  return paragraphs(
    paint("bold", `Assessment ${id}`),
    table("ll", [
      ["Expert", "Sheet"],
      ...sheets.map(({ expert, file }) => [oneLine(expert, 40), shellPath(file)]),
    ]),
    "The sheets don't name the model. When one comes back: assayer brace assess submit SHEET --attach FILE",
  );
}

export function agreementInWords({ agreement }: Assessment): string {
  if (!agreement) return "There is no measure of agreement.";
  if (agreement.widestGap === 0) return "The experts agree on every criterion.";
  return `The experts differ by up to ${agreement.widestGap} on a criterion, and Krippendorff's alpha is ${agreement.alpha?.toFixed(2)}.`;
}

/** Whoever submits a sheet may be an expert, so this doesn't name the model. */
export function submittedText({ id, awaited }: Assessment): string {
  const rest =
    awaited.length > 0
      ? `It awaits ${oneLine(awaited.join(", "), 200)}.`
      : `All are in: assayer brace assess show ${id}`;
  return `The sheet is in ${id}, encrypted. Your own files are as they were: delete them.\n${rest}`;
}

export function assessmentText(assessment: Assessment): string {
  const { id, model, domain, finding, experts, score, hazard, scale, hours, invalid, validUntil } =
    assessment;
  const criteria = Object.keys(experts[0]?.scores ?? {});
  const rows = experts.map((one) => [
    oneLine(one.name, 40),
    String(one.hours),
    ...criteria.map((name) => String(one.scores?.[name])),
    one.score?.toFixed(2) ?? "hidden",
  ]);
  return paragraphs(
    paint("bold", `Assessment ${id} of ${oneLine(model, 60)} in ${domain}: ${finding ?? "unfinished"}`),
    rows.length > 0 &&
      table(`lr${"r".repeat(criteria.length)}r`, [["Expert", "Hours", ...criteria, "Mean"], ...rows]),
    score !== null &&
      wrap(
        `The mean is ${score.toFixed(2)} of ${scale}, and ${hazard} is a hazard. It took ${hours} hours. ${agreementInWords(assessment)}`,
      ),
    invalid.length > 0
      ? paint("yellow", wrap(inert(`It is not valid: ${invalid.join("; ")}.`)))
      : `It is valid until ${dayOf(validUntil ?? "")}. Gate the model again to use it.`,
  );
}

export function decryptedText({ out, files, notForThisKey }: Decrypted): string {
  const rest =
    notForThisKey.length > 0
      ? `\nThe sheets of ${oneLine(notForThisKey.join(", "), 200)} are for another key.`
      : "";
  return `Wrote ${counted(files, "file")} to ${shellPath(out)}. They are no longer encrypted.${rest}`;
}
