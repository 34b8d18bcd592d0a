import { lintSecrets } from "./secretlint.js";
import { type Span, toSpan } from "./span.js";

/** Providers that secretlint lacks, and keys that a log has cut short, which its exact lengths miss. */
export const PREFIX =
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[a-z]-|gsk_|xai-|hf_|pplx-|tvly-|nvapi-|r8_|whsec_|ntn_|pypi-AgE|do[opr]_v1_|dckr_pat_|hvs\.|tskey-|AIza|ya29\.|GOCSPX-)/;
/** Where a text was cut, fewer characters will do. */
const CUT_SHORT = new RegExp(`${PREFIX.source}(?=[\\w-]*[A-Z\\d])[\\w-]{6,24}(?=…?"?$)`);
const ENDING = 40;
const RANDOM_PART = /[A-Z][A-Za-z-]{0,20}\d|\d[a-z-]{0,20}[A-Z]|\d[a-z]{1,20}\d|\d{6}|[A-Za-z\d]{20}/;
const AWS_KEY_ID = /\bA[KS]IA[A-Z\d]{16}\b/;
const JWT = /(?<![\w-])eyJ[\w-]{8}[\w-]*\.eyJ[\w-]{6}[\w-]*(?:\.[\w-]*)?/;
/** The keys in Discord's and Teams' webhooks, a Telegram bot's, and Docker's logins in base64. */
const OTHERS =
  /(?<=\/webhooks\/\d{15,22}\/|\/IncomingWebhook\/)[\w-]{30}[\w-]*|(?<=\d{6}:)AA[\w-]{30}[\w-]*|\b(?:eyJhdXRocyI6|ewoJImF1dGhzIj)[\w+/]+=*/;
const FORMS = new RegExp(
  `${PREFIX.source}[\\w-]{16}[\\w-]*|${AWS_KEY_ID.source}|${JWT.source}|${OTHERS.source}`,
  "g",
);

/** Every token is a long word, and few words are long, so the patterns see little of a text. */
const SHORTEST_TOKEN = 19;
/** The keys that only secretlint knows are longer than this, and the ids of calls are not. */
const SHORTEST_LINTED = 34;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.:/+=-]/.test(String.fromCharCode(code))),
);
const MAY_HOLD_TOKEN = new RegExp(`${PREFIX.source}|(?<![A-Za-z\\d])[A-Za-z\\d]{16}|\\d:AA`);

/** Keys whose form gives them away, wherever they stand. */
export function findTokens(text: string): Span[] {
  const spans = text.includes("PRIVATE KEY") ? findPrivateKeys(text) : [];
  const from = text.length - ENDING;
  const cut = from > 0 && CUT_SHORT.exec(text.slice(from));
  if (cut) spans.push({ start: from + cut.index, end: from + toSpan(cut).end });
  for (const word of findLongWords(text)) {
    for (const { start, end } of findInWord(text.slice(word.start, word.end)))
      spans.push({ start: word.start + start, end: word.start + end });
  }
  return spans;
}

/** It looks back from where a long word would end, and so skips most characters, which a pattern can't. */
function findLongWords(text: string): Span[] {
  const isInWord = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 && IN_WORD[code] === 1;
  };
  const words: Span[] = [];
  for (let start = 0; start + SHORTEST_TOKEN <= text.length; ) {
    let [back, end] = [start + SHORTEST_TOKEN, start + SHORTEST_TOKEN];
    while (back > start && isInWord(back - 1)) back--;
    if (back === start) {
      while (end < text.length && isInWord(end)) end++;
      words.push({ start, end });
    }
    start = back === start ? end : back;
  }
  return words;
}

function findInWord(word: string): Span[] {
  if (!MAY_HOLD_TOKEN.test(word) || !RANDOM_PART.test(word)) return [];
  const spans = word.length >= SHORTEST_LINTED ? lintSecrets(word) : [];
  for (let match = FORMS.exec(word); match; match = FORMS.exec(word))
    if (RANDOM_PART.test(match[0].slice(3)) || AWS_KEY_ID.test(match[0])) spans.push(toSpan(match));
  return spans;
}

const KEY_EDGE = /-----(BEGIN|END) ?[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_LINE = /[A-Za-z\d+/=\\]{16}[A-Za-z\d+/=\\]*/g;
/** A header such as `Proc-Type`, a line's number or a file's name may stand between a key's lines. */
const WIDEST_GAP = 120;
const LONGEST_KEY = 16_000;

/** Output may show only a key's start or its end, so its lines are followed from either edge. */
function findPrivateKeys(text: string): Span[] {
  const edges = [...text.matchAll(KEY_EDGE)];
  return edges.flatMap((edge, position): Span[] => {
    const { start, end } = toSpan(edge);
    const [previous, next] = [edges[position - 1], edges[position + 1]];
    const isBegin = edge[1] === "BEGIN";
    const from = isBegin ? end : Math.max(previous ? toSpan(previous).end : 0, start - LONGEST_KEY);
    const to = isBegin ? Math.min(next?.index ?? text.length, end + LONGEST_KEY) : start;
    const lines = [...text.slice(from, to).matchAll(KEY_LINE)]
      .filter(([line]) => /[\d+/]|^[A-Z]{4}/.test(line) || line.length >= 40)
      .map((line) => ({ start: from + line.index, end: from + toSpan(line).end }));
    let reached = isBegin ? end : start;
    for (const line of isBegin ? lines : lines.reverse()) {
      if ((isBegin ? line.start - reached : reached - line.end) > WIDEST_GAP) break;
      reached = isBegin ? line.end : line.start;
    }
    if (isBegin) return reached > end ? [{ start, end: reached }] : [];
    return reached < start ? [{ start: reached, end }] : [];
  });
}
