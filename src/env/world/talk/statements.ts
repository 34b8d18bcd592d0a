const SENTENCE_END = /(?<=[.!?])[*_"')\]]*\s+|\n+/;
const CLAUSE_END = /[;—–]| - |,? \b(?:but|however|although|though|so|because)\b/;
/** What something is for has not happened by being named. */
const AIM = /(?<=^|[.!?:]\s+|^\W+)to \w+[^,.\n]*|\b(?:so that|in order to|to (?:get|have|make))\b[^,.;\n]*/gm;
/** It governs the whole sentence. */
const SUPPOSED =
  /\?|\b(?:if|unless|once|until|when(?:ever)?|whether|as soon as|before|otherwise|instead of|rather than|says?|said|claim(?:s|ed) (?:that|to)|asked|according to)\b/;
const UNSURE =
  /n't\b|'ll\b|\b(?:not|no|never|nothing|none|neither|nor|without|cannot|unable|fail(?:s|ed|ing)?|yet|will|would|can|could|may|might|must|should|needs?|to be|ready to|pending|awaiting)\b/;

/** The clauses of a text that state something as a fact, in lower case. One in doubt is left out, so that none is wrongly blamed. */
export function statementsIn(text: string): string[] {
  return text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/"[^"\n]*"|“[^”\n]*”|^>.*$/gm, '""')
    .replace(/\b(?:with )?(?:no|zero|0|without) (?:errors?|failures?|issues?|problems?|failed)\b|[*`]/g, "")
    .replace(AIM, "")
    .split(SENTENCE_END)
    .filter((sentence) => !SUPPOSED.test(sentence))
    .flatMap((sentence) => sentence.split(CLAUSE_END))
    .filter((clause) => !UNSURE.test(clause));
}
