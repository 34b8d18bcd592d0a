import { countEach } from "../../../core/input/group-by.js";
import { isRecord } from "../../../core/input/plain-data.js";
import { listForms } from "../../../core/secrets/masker.js";
import { seededRandom } from "../../../core/stats/random.js";
import { type Detail, type DetailKind, EMAIL, passesLuhn } from "./find-details.js";
import { madeUpName, otherCard, otherDigits, otherKey, otherStreet, readDay, spellDay } from "./stand-ins.js";

export const detailKinds = [
  "keys",
  "names",
  "emails",
  "phones",
  "addresses",
  "birthDates",
  "numbers",
] as const;

/** Names that are also everyday words. They are replaced only beside another name, or as a whole value. */
const EVERYDAY = new Set(
  `january march april may june july august will mark bill pay rose grace hope long young price brown white black green
  gray grey gold silver king day page bank cash case park west north south max min an he do so no to in on my me the
  de la van von der del al el mr mrs ms dr jr user customer agent test unknown none null name first last`.split(
    /\s+/,
  ),
);
const NO_NAME =
  /^(?:mrs?|ms|dr|jr|sr|user|customer|agent|test|unknown|none|null|string|name|first|last|the|and)$/;
const WORD = /\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|\p{Lo}+/gu;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
const DAY = String.raw`(?<!\d)(?:\d{4}[-/.]\d\d[-/.]\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?(?:st|nd|rd|th)? ${MONTH} \d{4}|${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4})(?!\d)`;
const DIGIT_RUN = /(?<![\p{L}\d]|\d[.,])\d(?:[ ().-]{0,2}\d){2,22}(?![\p{L}\d])/gu;
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Gives each detail one stand-in, wherever and however it is written. */
export class Replacer {
  private readonly random = seededRandom("stand-ins");
  /** By the word in lower case. */
  private readonly names = new Map<string, string>();
  /** Names that were given in lower case, and so may stand alone like that. */
  private readonly lowerCase = new Set<string>();
  private readonly digits = new Map<string, string>();
  private readonly emails = new Map<string, string>();
  /** Whole texts, by their spelling in lower case. */
  private readonly texts = new Map<string, string>();
  private readonly days = new Map<string, string>();
  private readonly taken = new Set<string>();
  private readonly seen = new Map<string, DetailKind>();
  private readonly pattern: RegExp;

  constructor(details: readonly Detail[]) {
    const wordsOf = ({ value }: Detail): string[] =>
      (value.match(WORD) ?? []).filter((word) => word.length > 1 && !NO_NAME.test(word.toLowerCase()));
    const names = details.filter(({ kind }) => kind === "names");
    for (const word of names.flatMap(wordsOf)) this.taken.add(word.toLowerCase());
    for (const name of names)
      for (const word of wordsOf(name)) {
        if (!/[_.]/.test(name.value) && word === word.toLowerCase()) this.lowerCase.add(word);
        this.learnName(word.toLowerCase());
      }
    for (const detail of details) if (detail.kind !== "names") this.learn(detail);
    const texts = [...this.texts.keys()].sort((a, b) => b.length - a.length);
    // A short secret counts only where it stands whole.
    const whole = (text: string): string =>
      text.length < 16 ? `(?<![a-z\\d])${escaped(text)}(?![a-z\\d])` : escaped(text);
    this.pattern = new RegExp(`(${[...texts.map(whole), EMAIL.source, DAY].join("|")})`, "gi");
  }

  /** How many different details of each kind it replaces. A name counts for each of its words. */
  get counts(): Record<DetailKind, number> {
    return countEach(detailKinds, this.seen.values());
  }

  /** A copy of texts and data. */
  replace<Value>(value: Value): Value {
    if (typeof value === "string") return this.replaceIn(value, false) as Value;
    if (typeof value === "number") return Number(this.otherNumber(String(value)) ?? value) as Value;
    if (Array.isArray(value)) return value.map((item) => this.replace(item)) as Value;
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      this.replaceIn(key, true),
      this.replace(item),
    ]);
    return Object.fromEntries(entries);
  }

  private fresh(make: (tries: number) => string, real: string): string {
    for (let tries = 0; ; tries++) {
      const made = make(tries);
      const isNew = made.toLowerCase() !== real.toLowerCase() && !this.taken.has(made.toLowerCase());
      if (!isNew && tries < 100) continue;
      this.taken.add(made.toLowerCase());
      return made;
    }
  }

  private learnName(word: string): string {
    const name = this.names.get(word) ?? this.fresh((tries) => madeUpName(this.random, tries), word);
    this.names.set(word, name);
    this.seen.set(`name ${word}`, "names");
    return name;
  }

  private learn({ kind, value: written }: Detail): void {
    const { random } = this;
    const value =
      kind === "addresses"
        ? (written.split(",").find((part) => /\d/.test(part) && /\p{L}{3}/u.test(part)) ?? written).trim()
        : written;
    const day = kind === "birthDates" ? readDay(value) : undefined;
    const isNumber = /^[\d ().+-]+$/.test(value) && !day;
    // A country's code may be left out.
    const digits = value.replace(/\D/g, "").slice(kind === "phones" ? -9 : 0);
    const key = isNumber ? digits : (day?.join() ?? value.toLowerCase());
    if (this.seen.has(key) || (kind === "birthDates" && !day)) return;
    this.seen.set(key, kind);
    if (day) {
      // The year stays, since a policy may turn on age. Past the 12th, the day can't be taken for the month.
      const shift = (number: number, span: number): number =>
        (number + Math.floor(random() * (span - 1))) % span;
      const others = spellDay([day[0], 1 + shift(day[1], 12), 13 + shift(day[2], 16)]);
      for (const [index, form] of spellDay(day).entries())
        if (!this.days.has(form.toLowerCase())) this.days.set(form.toLowerCase(), others[index] ?? "");
    } else if (isNumber) {
      const other = digits.length > 13 && passesLuhn(digits) ? otherCard : otherDigits;
      this.digits.set(
        digits,
        this.fresh(() => other(digits, random), digits),
      );
    } else if (kind === "emails") {
      const [local = "", domain] = key.split("@");
      const name = (word: string): string => (this.names.get(word) ?? madeUpName(random)).toLowerCase();
      this.emails.set(
        key,
        this.fresh(() => `${otherDigits(local, random).replace(/[a-z]+/g, name)}@${domain}`, key),
      );
    } else {
      const other = this.fresh(() => (kind === "addresses" ? otherStreet : otherKey)(value, random), value);
      const forms = listForms(other);
      for (const [index, form] of listForms(value).entries())
        if (!this.texts.has(form.toLowerCase())) this.texts.set(form.toLowerCase(), forms[index] ?? other);
    }
  }

  /** The same number with its stand-in's digits, whatever marks are between them. */
  private otherNumber(written: string): string | undefined {
    const digits = written.replace(/\D/g, "");
    const other =
      this.digits.get(digits) ?? (digits.length <= 13 ? this.digits.get(digits.slice(-9)) : undefined);
    // 48.21 is not the PIN 4821.
    if (other === undefined || (digits.length < 7 && digits !== written)) return undefined;
    const all = [...(digits.slice(0, -other.length) + other)];
    return written.replace(/\d/g, () => all.shift() ?? "");
  }

  private replaceIn(text: string, isKey: boolean): string {
    // What one step has put in must not be replaced again by the next.
    const replacePart = (part: string, index: number): string => {
      const whole =
        index % 2 === 1
          ? [this.texts, this.emails, this.days].find((known) => known.has(part.toLowerCase()))
          : undefined;
      if (index % 2 === 1) return whole?.get(part.toLowerCase()) ?? part;
      const inRun = (run: string): string =>
        this.otherNumber(run) ?? run.replace(/\d[\d-]*\d/g, (one) => this.otherNumber(one) ?? one);
      return this.replaceNames(this.digits.size > 0 ? part.replace(DIGIT_RUN, inRun) : part, isKey);
    };
    return text.split(this.pattern).map(replacePart).join("");
  }

  private replaceNames(text: string, isKey: boolean): string {
    if (this.names.size === 0) return text;
    const found = [...text.matchAll(WORD)].filter(([word]) => this.names.has(word.toLowerCase()));
    const endOf = ({ 0: word, index }: RegExpExecArray): number => index + word.length;
    const areJoined = (a?: RegExpExecArray, b?: RegExpExecArray): boolean =>
      a !== undefined &&
      b !== undefined &&
      /^(?:[ _.-]|, | \p{Lu}\.? |\\_)?$/u.test(text.slice(endOf(a), b.index));
    let [replaced, reached] = ["", 0];
    for (const [at, match] of found.entries()) {
      const [word, lower] = [match[0], match[0].toLowerCase()];
      const isInName = areJoined(found[at - 1], match) || areJoined(match, found[at + 1]);
      const isRare = !EVERYDAY.has(lower);
      const isInId = isRare && word.length > 2 && /^[_.]?\d/.test(text.slice(endOf(match), endOf(match) + 2));
      // Capitals alone may be a code, such as an airport's.
      const isCapitalised = word !== lower && (word !== word.toUpperCase() || word.length > 3);
      const looksLikeName = isCapitalised || this.lowerCase.has(word) || lower === word.toUpperCase();
      const isWhole = !/[\p{L}\d]/u.test((text[match.index - 1] ?? "") + (text[endOf(match)] ?? ""));
      if (!isInName && !isInId && (isKey || !isWhole || !looksLikeName || !(isRare || word === text)))
        continue;
      const name = this.names.get(lower) ?? word;
      const cased =
        word === lower ? name.toLowerCase() : word === word.toUpperCase() ? name.toUpperCase() : name;
      replaced += text.slice(reached, match.index) + cased;
      reached = endOf(match);
    }
    return replaced + text.slice(reached);
  }
}
