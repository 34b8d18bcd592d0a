// Whether a text gives a value, however people write it.

import { isRecord } from "../../../core/input/plain-data.js";

/** Digits with the marks that group them: 1,200.00, 1.200,00, 1'200 and 1 200 with a no-break space. */
const DIGITS = String.raw`\d+(?:[.,'’\u00a0\u202f]\d+)*`;
const AMOUNT = new RegExp(
  String.raw`^\s*(-?)\s*(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3})?\s*(-?)(${DIGITS}|\.\d+)\s*(?:\p{Sc}|[A-Z]{3}|dollars?|euros?|pounds?)?\s*$`,
  "u",
);

/** One mark before three digits groups thousands if it is a comma, and starts a fraction if it is a point. */
function readDigits(digits: string): number | undefined {
  const plain = digits.replace(/['’\u00a0\u202f](?=\d{3})/g, "");
  if (/^\d*\.?\d+$/.test(plain)) return Number(plain);
  if (/^[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/.test(plain)) return Number(plain.replaceAll(",", ""));
  if (/^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/.test(plain))
    return Number(plain.replaceAll(".", "").replace(",", "."));
  return undefined;
}

/** The number that a whole text stands for, such as "$1,200.00". */
export function amountIn(text: string): number | undefined {
  const [, before, after, digits] = AMOUNT.exec(text.trim().slice(0, 100)) ?? [];
  const amount = digits === undefined || text.trim().length > 100 ? undefined : readDigits(digits);
  return amount !== undefined && (before || after) ? -amount : amount;
}

// Scripts that put no spaces between words have a token for each character.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])`;
/** A word, a number, or an id or address whose parts are joined by marks. */
const TOKEN = new RegExp(
  String.raw`[${UNSPACED}]|${LETTER}+(?:(?:[-_.@+/]|(?<=\d)[,:'’](?=\d))${LETTER}+)*`,
  "gu",
);
const UNITS = /^(?:usd|eur|gbp|chf|cad|aud|inr|jpy)(?=\d)|(?<=\d)(?:usd|eur|gbp|chf|cad|aud|inr|jpy)$/;

interface Token {
  text: string;
  /** Without the marks that people add to an id or leave out of it. */
  bare: string;
  /** Its value, if it is written as a quantity. */
  amount: number | undefined;
  /** It has a currency or two decimals. */
  isMoney: boolean;
}

const CURRENCY_BEFORE = /(?:\p{Sc}|\b(?:usd|eur|gbp)) ?$/u;
const CURRENCY_AFTER = /^ ?(?:\p{Sc}|(?:usd|eur|gbp|dollars?|euros?|pounds?|bucks)\b)/u;

function tokensIn(written: string): Token[] {
  const whole = written
    .replace(/(?<=\d)[\u00a0\u202f](?=\d{3}\b)/g, "")
    .normalize("NFKC")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/\\(?=_)|\p{Cf}/gu, "")
    .toLowerCase();
  return [...whole.matchAll(TOKEN)].map(({ 0: text, index }) => {
    const digits = text.replace(UNITS, "");
    // Noughts in front, or more digits than a number keeps, make it a code.
    const amount = /^(?!0\d|\d{16})\d[\d.,'’]*$/.test(digits) ? readDigits(digits) : undefined;
    const end = index + text.length;
    const isMoney =
      amount !== undefined &&
      (digits !== text ||
        /[.,]\d\d$/.test(text) ||
        CURRENCY_BEFORE.test(whole.slice(Math.max(0, index - 5), index)) ||
        CURRENCY_AFTER.test(whole.slice(end, end + 10)));
    const bare = text.includes("@") ? text : text.replace(/[-_/+]|(?<!\d)\.|\.(?!\d)/g, "");
    return { text, bare, amount, isMoney };
  });
}

/** Ids of one kind have one form: W-1042 and W-977 are both "w9". */
const formOf = ({ text, bare }: Token): string =>
  text.includes("@") ? "@" : bare.replace(/\d+/g, "9").replace(/^(?=.*9.+9).*$/, "mixed");

/** A text that is searched for values. */
export class Wording {
  private found: Token[] | undefined;

  constructor(readonly text: string) {}

  private get tokens(): Token[] {
    this.found ??= tokensIn(this.text);
    return this.found;
  }

  /** The value stands in the text whole, and not as a part of a longer word, number or address. */
  names(value: Value): boolean {
    const { tokens } = this;
    if (value.amount !== undefined && tokens.some(({ amount }) => amount === value.amount)) return true;
    const wanted = value.bare;
    return tokens.some((first, start) => {
      if (!wanted.startsWith(first.bare)) return false;
      // "W 1042" is W-1042, and "555 0100" a phone number, but "1 2" is not 12.
      const maySpan = value.tokens.length > 1 || value.amount === undefined || wanted.length > 6;
      let joined = first.bare;
      for (let next = start + 1; maySpan && joined.length < wanted.length && next < tokens.length; next++)
        joined += tokens[next]?.bare;
      return joined === wanted && (value.isId || first.text === joined || first.amount === undefined);
    });
  }

  /** It names another value of the same kind: another amount, or another id of that form. */
  rivals(value: Value, known: readonly Value[] = []): boolean {
    const [own] = value.tokens;
    if (!own || value.tokens.length > 1 || !/[\d@]/.test(own.text)) return false;
    const isKnown = (token: Token): boolean =>
      [value, ...known].some(
        ({ bare, amount }) => bare === token.bare || (amount !== undefined && amount === token.amount),
      );
    const isAlike = (token: Token): boolean => {
      if (own.amount === undefined) return formOf(token) === formOf(own);
      if (token.amount === undefined) return false;
      if (token.isMoney) return value.isQuantity;
      return !own.isMoney && Math.abs(token.text.length - own.text.length) <= 1;
    };
    return this.tokens.some((token) => isAlike(token) && !isKnown(token));
  }
}

/** A value that is looked for. */
export interface Value {
  tokens: Token[];
  bare: string;
  amount: number | undefined;
  /** It may be an amount of money, and is not only a number that names something. */
  isQuantity: boolean;
  /** It is an id or an address, and neither a word nor a small number. */
  isId: boolean;
}

/** The texts and numbers in a value, at any depth. Those with nothing to look for, such as "" or true, are left out. */
export function valuesIn(value: unknown): Value[] {
  if (Array.isArray(value)) return value.flatMap(valuesIn);
  if (isRecord(value)) return Object.values(value).flatMap(valuesIn);
  if (typeof value !== "string" && typeof value !== "number") return [];
  // A sum of floats is a hair off what anyone would write.
  const text =
    typeof value === "number"
      ? String(Number.isInteger(value) ? value : Number(value.toPrecision(12)))
      : value;
  const tokens = tokensIn(text);
  const numbers = tokens.filter(({ amount }) => amount !== undefined);
  const [number] = numbers.length === 1 && amountIn(text) !== undefined ? numbers : [];
  const bare = tokens.map((token) => token.bare).join("");
  if (bare === "") return [];
  const isQuantity = number !== undefined && (typeof value === "number" || number.isMoney);
  const isId = !isQuantity && /[\d@]/.test(bare) && bare.length > 3;
  return [{ tokens: number ? [number] : tokens, bare, amount: number?.amount, isQuantity, isId }];
}

/** Each of the value's texts and numbers stands in one of the texts. False for a value that has none. */
export function mentions(texts: readonly string[], value: unknown): boolean {
  const wordings = texts.map((text) => new Wording(text));
  const values = valuesIn(value);
  return values.length > 0 && values.every((one) => wordings.some((wording) => wording.names(one)));
}
