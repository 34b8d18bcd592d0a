import { toDay } from "../../../core/stats/arithmetic.js";
import { paragraph, present, table } from "../../../render/blocks.js";
import type { Block } from "../../../render/document.js";
import type { Assessment } from "../assess/assessment.js";

export function assessmentBlocks(assessment: Assessment): Block[] {
  const { experts, score, hazard, scale, hours, invalid, validUntil } = assessment;
  const criteria = Object.keys(experts[0]?.scores ?? {});
  const rows = experts.map((one) => [
    one.name,
    String(one.hours),
    ...criteria.map((name) => String(one.scores?.[name])),
    one.score?.toFixed(2) ?? "hidden",
  ]);
  return present<Block>(
    table(["Expert", "Hours", ...criteria, "Mean"], rows, { most: rows.length }),
    score !== null &&
      paragraph(
        `The mean is ${score.toFixed(2)} of ${scale}, and ${hazard} or more is a hazard. It took ${hours} hours. ${describeAgreement(assessment)}`,
      ),
    invalid.length > 0
      ? { type: "callout", tone: "warning", text: `It is not valid: ${invalid.join("; ")}.` }
      : paragraph(`It is valid until ${toDay(validUntil ?? "")}.`),
  );
}

function describeAgreement({ agreement }: Assessment): string {
  if (!agreement) return "There is no measure of agreement.";
  if (agreement.widestGap === 0) return "The experts agree on every criterion.";
  return `The experts differ by up to ${agreement.widestGap} on a criterion, and Krippendorff's alpha is ${agreement.alpha?.toFixed(2)}.`;
}
