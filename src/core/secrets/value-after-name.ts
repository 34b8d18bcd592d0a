import { isFileName, looksRandom } from "./looks-random.js";
import type { Span } from "./span.js";

const REACH = 80;
const MOST_WORDS = 5;
/** A word or a value, without the punctuation round it. */
const TERM = /[\w$+/~%@#!^][^\s"'`\\,;|<>()[\]{}:=]{0,2000}(?:=+(?![^\s"'`\\,;]))?/g;
/** They lead on to the value, where any other word after a comma starts the next field. */
const LINK = /^(?:is|was|be|to|as|now|value|val|default|str|string|text|bash|sh)$/i;
/** What follows one of these only tells of the secret. */
export const ABOUT =
  /(?:^|[_-])(?:ids?|uuid|hash(?:ed)?|sha\d*|md5|digest|commit|name[ds]?|user|file|path|version|fingerprint|request|https?)$/i;

/** The first value within a few words of a secret's name that `isSecret` accepts. `gap` is what stands between them. */
export function findValueAfter(
  text: string,
  from: number,
  isSecret: (value: string, gap: string) => boolean,
): Span | undefined {
  const near = text.slice(from, from + REACH + 2000);
  let [reached, word, isNextField] = [0, "", false];
  TERM.lastIndex = 0;
  for (let count = 0; count <= MOST_WORDS; count++) {
    const term = TERM.exec(near);
    if (!term || term.index > REACH) return undefined;
    const marks = near.slice(reached, term.index);
    const value = term[0].replace(/[.*]{1,4}$/, "");
    const isLinked = word === "" || LINK.test(word);
    if (/[.?;}]/.test(marks) || (marks.includes("\n") && !isLinked && !marks.includes(":"))) return undefined;
    if ((isLinked || /[:=]/.test(marks)) && isSecret(value, near.slice(0, term.index)))
      return { start: from + term.index, end: from + term.index + value.length };
    isNextField ||= /[,&|\n]/.test(marks);
    if (ABOUT.test(value) || looksRandom(value) || isFileName(value)) return undefined;
    if (isNextField && !LINK.test(value)) return undefined;
    [reached, word] = [term.index + value.length, value];
  }
  return undefined;
}
