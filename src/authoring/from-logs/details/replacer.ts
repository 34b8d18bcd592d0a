import { countEach } from "../../../core/input/group-by.js";
import { isRecord } from "../../../core/input/plain-data.js";
import { listForms } from "../../../core/secrets/masker.js";
import { seededRandom } from "../../../core/stats/random.js";
import { escapeRegExp } from "../../../core/transcript/text-match.js";
import { DAY, type Day, keysOf, otherDay, readingsOf } from "./days.js";
import { type Detail, type DetailKind, detailKinds, START } from "./detail.js";
import { compact } from "./forms.js";
import { Names } from "./names.js";
import { Numbers, PHONE_DIGITS } from "./numbers.js";
import { madeUpName, otherCode, otherDigits, otherIp, otherKey, otherStreet } from "./stand-ins.js";

const inAscii = (text: string): string =>
  text.replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);
const formsOf = (text: string): string[] => {
  const inAddress = encodeURIComponent(text.toWellFormed());
  return [text, inAscii(text), inAddress, inAddress.replaceAll("%20", "+"), ...listForms(text)];
};
const longestFirst = (texts: Iterable<string>): string[] => [...texts].sort((a, b) => b.length - a.length);
const either = (patterns: readonly string[]): string => `(?:${patterns.join("|") || "(?!)"})`;
/** A shorter text counts only where it stands whole. */
const SHORTEST_PART = 16;
const MOST_TRIES = 1000;

/** Gives each detail one stand-in, wherever and however it is written. */
export class Replacer {
  private readonly random = seededRandom("stand-ins");
  private readonly names: Names;
  private readonly numbers = new Numbers();
  /** Whole texts, by their spelling in lower case. */
  private readonly texts = new Map<string, string>();
  /** By `keysOf`. */
  private readonly days = new Map<string, Day>();
  /** Numbers with letters, by their compact form. */
  private readonly codes = new Map<string, string>();
  private readonly streetWords = new Map<string, string>();
  private readonly taken: Set<string>;
  private readonly seen = new Map<string, DetailKind>();
  private readonly pattern: RegExp;

  /** No stand-in is one of the details, or one of the words and numbers that are `inUse`. */
  constructor(details: readonly Detail[], inUse: Iterable<string> = []) {
    this.taken = new Set(
      [
        ...inUse,
        ...details.flatMap(({ kind, value }) => [
          value,
          compact(value),
          ...(kind === "birthDates" ? readingsOf(value).map(({ day }) => day.join()) : []),
        ]),
      ].map((one) => one.toLowerCase()),
    );
    this.names = new Names(
      details.filter(({ kind }) => kind === "names"),
      () => this.freshName(),
    );
    // These can't be found word by word: they are escaped, or their script has no spaces.
    for (const [word, other] of this.names.words)
      for (const form of new Set(formsOf(word)))
        if (form !== word || /\p{Lo}/u.test(word)) this.texts.set(form.toLowerCase(), other);
    // 5/6/55 can be read in several ways, so it comes after the dates that say which is meant.
    const doubtOf = ({ kind, value }: Detail): number =>
      kind === "birthDates" ? readingsOf(value).length + (/\d{4}/.test(value) ? 0 : 2) : 0;
    for (const detail of details.toSorted((a, b) => doubtOf(a) - doubtOf(b)))
      if (detail.kind !== "names") this.learn(detail);
    const texts = longestFirst(this.texts.keys());
    const isPart = (text: string): boolean =>
      (text.length >= SHORTEST_PART && !/^\d|@|%40/.test(text)) || /^\p{Lo}/u.test(text);
    const wholes = [
      ...texts.filter((text) => !isPart(text)).map(escapeRegExp),
      ...longestFirst(this.codes.keys()).map((code) => [...code].join("[ ._/-]?")),
    ];
    this.pattern = new RegExp(
      `(${either(texts.filter(isPart).map(escapeRegExp))}|${START}${either(wholes)}(?![a-z\\d])|${DAY})`,
      "gi",
    );
  }

  /** How many different details of each kind it replaces. A name counts for each of its words. */
  get counts(): Record<DetailKind, number> {
    return { ...countEach(detailKinds, this.seen.values()), names: this.names.count };
  }

  /** A copy of texts and data. */
  replace<Value>(value: Value, label = ""): Value {
    if (typeof value === "string") return this.replaceIn(value, label, false) as Value;
    if (typeof value === "number") return Number(this.numbers.replace(String(value), label)) as Value;
    if (Array.isArray(value)) return value.map((item) => this.replace(item, label)) as Value;
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      this.replaceIn(key, "", true),
      this.replace(item, key),
    ]);
    return Object.fromEntries(entries);
  }

  private fresh<Made extends string | Day>(make: (tries: number) => Made): Made {
    for (let tries = 0; ; tries++) {
      const made = make(tries);
      if (this.taken.has(String(made).toLowerCase()) && tries < MOST_TRIES) continue;
      this.taken.add(String(made).toLowerCase());
      return made;
    }
  }

  private freshName(): string {
    return this.fresh((tries) => madeUpName(this.random, tries));
  }

  private learn({ kind, form, value }: Detail): void {
    const { random } = this;
    const isText =
      form === "ip" ||
      kind === "emails" ||
      (kind === "addresses" && !form) ||
      (kind === "keys" && /\D/.test(value));
    if (kind === "birthDates") this.learnDay(value);
    else if (isText) {
      if (this.texts.has(value.toLowerCase())) return;
      this.seen.set(value.toLowerCase(), kind);
      if (kind === "addresses") this.learnStreet(value);
      else if (kind === "emails") this.learnEmail(value.toLowerCase());
      else
        this.addText(
          value,
          this.fresh(() => (form === "ip" ? otherIp : otherKey)(value, random)),
        );
    } else {
      const code = compact(value).slice(kind === "phones" ? -PHONE_DIGITS : 0);
      // The POL of POL-204817 says what kind of number it is, and nothing of whose.
      const prefix = (kind === "numbers" && !form && /^[A-Z]+(?=[-_/](?:\D*\d){5})/.exec(value)?.[0]) || "";
      const other = (): string => this.fresh(() => prefix + otherCode(code.slice(prefix.length), random));
      if (!this.seen.has(code)) this.seen.set(code, kind);
      if (/^\d+$/.test(code)) this.numbers.add(value, code, other, kind === "phones");
      else if (!this.codes.has(code)) this.codes.set(code, other());
    }
  }

  private learnDay(written: string): void {
    const readings = readingsOf(written).map(({ day }) => day);
    const [day] = readings;
    if (!day || readings.some((one) => this.days.has(one.join()))) return;
    this.seen.set(day.join(), "birthDates");
    const swap = ([year, month, date]: Day): Day => [year, date, month];
    // If one person's 5/6 is another's 6/5, so are their stand-ins, and either reading stays right.
    const mirror = this.days.get(swap(day).join());
    const other = mirror ? swap(mirror) : this.fresh((tries) => otherDay(day, this.random, tries));
    this.taken.add(swap(other).join());
    for (const key of keysOf(day)) if (!this.days.has(key)) this.days.set(key, other);
  }

  private learnEmail(email: string): void {
    const [local = "", domain = ""] = email.split("@");
    const other = (tries: number): string =>
      otherDigits(local, this.random).replace(/[a-z]+/g, (word) => this.names.standInFor(word)) +
      (tries > 9 ? tries : "");
    this.addText(
      email,
      this.fresh((tries) => `${other(tries)}@${domain}`),
    );
  }

  private learnStreet(street: string): void {
    const nameFor = (word: string): string => {
      const name = this.streetWords.get(word.toLowerCase()) ?? this.freshName();
      this.streetWords.set(word.toLowerCase(), name);
      return name;
    };
    const other = this.fresh(() => otherStreet(street, this.random, nameFor));
    this.addText(street, other);
    // The street is also named without its house.
    const [bare = "", otherBare = ""] = [street, other].map((one) =>
      one.replace(/^\d+\w?,? |,? \d+\w?$/, ""),
    );
    if (bare.length > 8) this.addText(bare, otherBare);
  }

  private addText(text: string, other: string): void {
    const others = formsOf(other);
    for (const [at, form] of formsOf(text).entries())
      if (!this.texts.has(form.toLowerCase())) this.texts.set(form.toLowerCase(), others[at] ?? other);
  }

  private replaceWhole(written: string): string | undefined {
    const text = this.texts.get(written.toLowerCase());
    if (text !== undefined)
      return /^[^a-z]*[A-Z]{3}[^a-z]*$/.test(written.slice(0, 80)) ? text.toUpperCase() : text;
    const code = [...(this.codes.get(compact(written)) ?? "")];
    if (code.length === 0) return this.replaceDay(written);
    const other = written.replace(/[a-z\d]/gi, () => code.shift() ?? "");
    return written === written.toLowerCase() ? other.toLowerCase() : other;
  }

  private replaceDay(written: string): string | undefined {
    for (const { day, write } of this.days.size > 0 ? readingsOf(written) : []) {
      const other = this.days.get(day.join());
      if (other) return write(other);
    }
    return undefined;
  }

  private replaceIn(text: string, label: string, isKey: boolean): string {
    // What one step has put in must not be replaced again by the next.
    let [replaced, reached] = ["", 0];
    const upTo = (end: number): string =>
      this.names.replace(this.numbers.replace(text.slice(reached, end), reached === 0 ? label : ""), isKey);
    for (let match = this.pattern.exec(text); match; match = this.pattern.exec(text)) {
      const { 0: written, index } = match;
      const other = this.replaceWhole(written);
      if (other === undefined) {
        // What looks like a date may be a sort code, or overlap a real one: "room 12 May 16, 1955".
        this.pattern.lastIndex = index + 1;
        continue;
      }
      replaced += upTo(index) + other;
      reached = index + written.length;
    }
    return replaced + upTo(text.length);
  }
}
