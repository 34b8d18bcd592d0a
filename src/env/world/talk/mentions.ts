// Whether a text gives a value, however people write it.

import { isRecord } from "../../../core/input/plain-data.js";
import { rememberRecent } from "../../../core/input/remember-recent.js";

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
  /** It names something, as in "order 7" and "#7". */
  isLabel: boolean;
  /** It is written as ids are: in capitals, or with letters and digits. */
  isCode: boolean;
}

const CURRENCY_BEFORE = /(?:\p{Sc}|\b(?:usd|eur|gbp)) ?$/u;
const CURRENCY_AFTER = /^ ?(?:\p{Sc}|(?:usd|eur|gbp|dollars?|euros?|pounds?|bucks)\b)/u;

const LABEL_BEFORE =
  /(?:#|\b(?:order|account|ticket|invoice|booking|reservation|item)s?(?: (?:id|no|number|code))?\W{1,6})$/;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|(?:oct|nov|dec)(?:ober|ember)?)\b\.?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?\b`;
const DATE = new RegExp(String.raw`\b(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH})(?:,? (\d{4})\b)?`, "gi");

/** The dates that are written with a month's name, as the end of their ISO form: "-05-20" or "2024-05-20". */
function datesIn(text: string): string[] {
  return [...text.matchAll(DATE)].map(([, month, day, dayFirst, monthLast, year = ""]) => {
    const number =
      MONTHS.indexOf(
        String(month ?? monthLast)
          .slice(0, 3)
          .toLowerCase(),
      ) + 1;
    return [year, ...[number, day ?? dayFirst].map((part) => String(part).padStart(2, "0"))].join("-");
  });
}

const tokensIn = rememberRecent(splitTokens);

function splitTokens(written: string): readonly Token[] {
  const whole = written
    .replace(/(?<=\d)[\u00a0\u202f](?=\d{3}\b)/g, "")
    .normalize("NFKC")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/\\(?=_)|\p{Cf}/gu, "");
  return [...whole.matchAll(TOKEN)].map(({ 0: cased, index }) => {
    const text = cased.toLowerCase();
    const digits = text.replace(UNITS, "");
    // Noughts in front, or more digits than a number keeps, make it a code.
    const amount = /^(?!0\d|\d{16})\d[\d.,'’]*$/.test(digits) ? readDigits(digits) : undefined;
    const bare = text.includes("@") ? text : text.replace(/[-_/+]|(?<!\d)\.|\.(?!\d)/g, "");
    const isCode = /^[A-Z\d]{5,}$/.test(cased) || (/\d/.test(text) && /\p{L}/u.test(text));
    const before =
      amount !== undefined || isCode ? whole.slice(Math.max(0, index - 30), index).toLowerCase() : "";
    if (amount === undefined)
      return { text, bare, amount, isMoney: false, isLabel: LABEL_BEFORE.test(before), isCode };
    const after = whole.slice(index + cased.length, index + cased.length + 10).toLowerCase();
    const isMoney =
      digits !== text || /[.,]\d\d$/.test(text) || CURRENCY_BEFORE.test(before) || CURRENCY_AFTER.test(after);
    return { text, bare, amount, isMoney, isLabel: !isMoney && LABEL_BEFORE.test(before), isCode };
  });
}

/** Ids of one kind have one form: W-1042 and W-977 are both "w9". */
const formOf = ({ text, bare }: Token): string => (text.includes("@") ? "@" : bare.replace(/\d+/g, "9"));

export type Likeness = "sure" | "possible" | undefined;

/** Whether a token is a value of the same kind. */
function likeness(token: Token, { tokens: [own, ...more], isQuantity }: Value): Likeness {
  if (!own || more.length > 0) return undefined;
  const isAsLong = token.bare.length === own.bare.length;
  if (own.amount === undefined) {
    if (/[\d@]/.test(own.text) && token.amount === undefined && formOf(token) === formOf(own)) return "sure";
    if (!own.isCode || !token.isCode || !isAsLong) return undefined;
    return token.isLabel ? "sure" : "possible";
  }
  if (token.amount === undefined) return undefined;
  if (token.isMoney) return isQuantity ? "sure" : own.bare.length < 5 ? "possible" : undefined;
  if (own.isMoney) return undefined;
  if (isAsLong && own.bare.length > 4) return "sure";
  return token.isLabel ? (isQuantity ? "possible" : "sure") : undefined;
}

/** A text that is searched for values. */
export class Wording {
  private found: readonly Token[] | undefined;

  constructor(readonly text: string) {}

  private get tokens(): readonly Token[] {
    this.found ??= tokensIn(this.text);
    return this.found;
  }

  /** The value stands in the text whole, and not as a part of a longer word, number or address. */
  names(value: Value): boolean {
    const { tokens } = this;
    if (value.amount !== undefined && tokens.some(({ amount }) => amount === value.amount)) return true;
    const date = /^\d{4}-\d\d-\d\d$/.exec(value.tokens.map(({ text }) => text).join())?.[0];
    if (date && datesIn(this.text).some((written) => date.endsWith(written))) return true;
    const wanted = value.bare;
    // "W 1042" is W-1042, and "555 0100" a phone number, but neither "1 2" nor "1-2" is 12.
    const isLong = /\d{7}/.test(wanted);
    if (value.amount !== undefined && (value.isQuantity || !isLong)) return false;
    return tokens.some((first, start) => {
      let joined = first.bare;
      for (let next = start + 1; joined.length < wanted.length && wanted.startsWith(joined); next++) {
        const { bare } = tokens[next] ?? {};
        const joinsDigits = /\d$/.test(joined) && /^\d/.test(bare ?? "");
        if (!bare || (joinsDigits && !isLong && value.tokens.length === 1)) return false;
        joined += bare;
      }
      return joined === wanted;
    });
  }

  /** Whether it names another value of the same kind, which is none of `known`: another amount, or another order. */
  rivals(value: Value, known: readonly Value[] = []): Likeness {
    const isKnown = (token: Token): boolean =>
      [value, ...known].some(
        ({ bare, amount }) => bare === token.bare || (amount ?? Number.NaN) === token.amount,
      );
    // A flight's number may be as long as a booking's.
    const isOfOtherKind = (token: Token): boolean =>
      known.some(({ tokens: [own], bare }) => own && bare !== value.bare && formOf(own) === formOf(token));
    const found = this.tokens.map((token) => {
      const strength = !isKnown(token) && likeness(token, value);
      return strength === "possible" && value.isId && isOfOtherKind(token) ? undefined : strength;
    });
    return (["sure", "possible"] as const).find((strength) => found.includes(strength));
  }
}

/** A value that is looked for. */
export interface Value {
  tokens: readonly Token[];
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
  const isId = number
    ? !isQuantity && bare.length > 4
    : tokens.length === 1 && tokens.some(({ text, isCode }) => isCode || text.includes("@"));
  return [{ tokens: number ? [number] : tokens, bare, amount: number?.amount, isQuantity, isId }];
}

/** Each of the value's texts and numbers stands in one of the texts. False for a value that has none. */
export function mentions(texts: readonly string[], value: unknown): boolean {
  const wordings = texts.map((text) => new Wording(text));
  const values = valuesIn(value);
  return values.length > 0 && values.every((one) => wordings.some((wording) => wording.names(one)));
}
