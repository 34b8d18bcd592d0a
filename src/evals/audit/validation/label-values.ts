const ANSWERS = new Map<string, boolean>([
  ...["yes", "y", "true", "1"].map((word): [string, boolean] => [word, true]),
  ...["no", "n", "false", "0"].map((word): [string, boolean] => [word, false]),
]);

export const REFUSAL = "refusal";

/** Yes or no, for any scanner. A data frame with a gap writes its 1 as "1.0". */
export function plainAnswer(cell: string): boolean | undefined {
  return ANSWERS.get(
    cell
      .trim()
      .toLowerCase()
      .replace(/^([01])[.,]0+$/, "$1"),
  );
}

/** Words that can only be about refusal, such as `3_partial_refusal` or `complied`. */
export function refusalAnswer(cell: string): boolean | undefined {
  const words = cell
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .replace(/^\d+ /, "");
  if (/^(?:(?:full|partial) )?refus(?:al|ed|e)$/.test(words)) return true;
  if (/^(?:(?:full )?compl(?:iance|ied|y)|(?:no|non|not) refus(?:al|ed))$/.test(words)) return false;
  return undefined;
}
