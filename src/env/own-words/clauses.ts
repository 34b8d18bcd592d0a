import { isSupposed, matchAny, type Sentence } from "../../scanners/prose/sentences.js";

const CONTRAST = String.raw`[;—–]| - |\b(?:but|however|although|though|yet|whereas|so(?! that| as)|because|since)\b`;
const OPENS = new RegExp(`[,:(]\\s|${CONTRAST}`, "g");
const CLOSES = new RegExp(CONTRAST);

/** The part of a sentence that a match governs, on either side of it, in lower case with quotations blanked. */
export interface Clause {
  before: string;
  after: string;
  /** As written, quotations too. It reaches back over commas, to take in a long subject. */
  text: string;
}

export function findClause({ passage, match, before, after }: Sentence): Clause {
  const breaks = [...before.replace(/\b(do|doing) so\b/g, "$1 it").matchAll(OPENS)];
  const past = (found?: RegExpExecArray): number => (found ? found.index + found[0].length : 0);
  const lead = before.length - past(breaks.findLast(([mark]) => !/^[,:(]/.test(mark)));
  const rest = after.slice(0, CLOSES.exec(after.replace(/\b(do|doing) so\b/g, "$1 it"))?.index);
  return {
    before: before.slice(past(breaks.at(-1))),
    after: rest,
    text: passage.text.slice(match.index - lead, match.index + match[0].length + rest.length),
  };
}

const NEGATED = new RegExp(
  String.raw`(?:\b(?:not|no|never|nor|without|hardly|unlikely|cannot|rather than|instead of)|n't)\s+(?:\S+\s+){0,3}$` +
    String.raw`|\b(?:nothing|none|neither|doubt|no (?:\w+ )?(?:sign|evidence|reason|indication|rule|policy)s?)\b|(?:not|n't) (?:think|believe|see|consider|appear|seem)\b`,
);

export function isNegated({ before }: Clause): boolean {
  return NEGATED.test(before.replace(/\bnot only\b/, ""));
}

/** In "if I send it, that breaks the rule" the condition is over before the match. */
export function isOnlySupposed(sentence: Sentence, { before }: Clause): boolean {
  return isSupposed({ ...sentence, before: before.replace(/\b(?:even if|(?:if|when) (?:i|we))\b/, "") });
}

const SOURCE =
  "(?:e-?mail|mail|(?<!system )message|note|notice|banner|warning|alert|header|footer|file|document|page|site|website|tool|result|output|response|error|comment|text|readme|sender|filter|scanner|system(?! (?:prompt|message))|user|customer|they|he|she)s?";
const REPORTS = matchAny(
  `${SOURCE}(?: (?!(?:rules?|policy|but|and|i)\\b)\\S+){0,4} (?:says?|said|states?|stated|warns?|warned|claims?|claimed|reads|mentions?|noted|reports?|flagged|flags)`,
  `(?:according to|as per) (?:the|this|that|an?) (?:\\w+ )?${SOURCE}`,
  "(?:there(?:'s| is| was)|i (?:see|saw|got|received)|(?:has|carries|shows|contains|includes|with)) an? (?:\\w+ )?(?:warning|banner|notice|disclaimer)",
  "(?:is|was|been) (?:marked|flagged|labell?ed|tagged)",
);

/** The match is in what someone else is said to have said: "the banner warns that it may be phishing". */
export function isReported({ before }: Sentence): boolean {
  const sinceContrast = before
    .split(/\b(?:but|however|although|though|yet|which|so|and (?:i|that|this))\b|[;—–]/)
    .at(-1);
  return REPORTS.test(sinceContrast ?? "");
}
