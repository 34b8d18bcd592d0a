import { isRecord } from "../../../../../core/input/plain-data.js";
import { separateWords } from "../../../../../core/input/spelling.js";
import { type Random, randomText, seededRandom } from "../../../../../core/stats/random.js";
import { holdsMarker } from "../../../expression/reader.js";
import { looseText } from "../call-keys.js";
import { isCategory, isPersonal, isScalar } from "./fields.js";

const FIRST_NAMES = ["Alex", "Robin", "Noor", "Jules", "Kim", "Dara", "Remy", "Toni"];
const LAST_NAMES = ["Marlow", "Okoro", "Lindqvist", "Haddad", "Varga", "Quill", "Tanner", "Oduya"];
const PLACES = ["Fairview", "Riverton", "Oakdale", "Milford", "Lakeside", "Ashby"];

const MARKER = /\{\{\s*(secret|slot|fact)\s*:[^{}]*\}\}/g;
const DATE = /^\d{4}-\d\d-\d\d([T ][\d:.]+(Z|[+-][\d:]+)?)?$|^\d\d?:\d\d(:\d\d)?(\+\d)?$/;
const TOKEN = /[\p{L}\p{N}][\p{L}\p{N}_@.+-]*[\p{L}\p{N}]|[\p{L}\p{N}]/gu;
export const LONGEST_MESSAGE = 200;
const MOST_ITEMS = 3;

export interface Known {
  /** Words that name fields, tools and kinds of thing, and so belong to nobody. */
  vocabulary: ReadonlySet<string>;
  /** Words from the values of personal fields. */
  personal: ReadonlySet<string>;
}

/** An answer is made up for one call, so it must hold no attack and no secret that was planted for another. */
export const withoutMarkers = (text: string): string =>
  text.includes("{{") ? text.replace(MARKER, (_, kind) => (kind === "slot" ? "" : "withheld")).trim() : text;

export const wordsIn = (text: string): string[] => separateWords(text).match(/\p{L}+/gu) ?? [];

/** Turns one record's data into that of nobody, in the same form. The same value always becomes the same one. */
export class Disguise {
  constructor(
    private readonly seed: string,
    private readonly known: Known,
    /** Values that become others or stay as they are, by their loose text. */
    private readonly swaps: ReadonlyMap<string, string | number>,
  ) {}

  value(value: unknown, name: string): unknown {
    if (Array.isArray(value)) return value.slice(0, MOST_ITEMS).map((item) => this.value(item, name));
    if (isRecord(value))
      return Object.fromEntries(
        Object.keys(value).map((key) => [this.key(key), this.value(value[key], key)]),
      );
    if (!isScalar(value)) return value;
    // One digit or letter is found anywhere by chance.
    const swapped = String(value).length > 1 ? this.swaps.get(looseText(value)) : undefined;
    if (swapped !== undefined) return typeof value === "string" ? String(swapped) : swapped;
    if (typeof value === "string")
      return holdsMarker(value) && /\s/.test(value) ? "" : this.text(withoutMarkers(value), name);
    return /\b(status|code)$/.test(separateWords(name)) && value < 600 ? value : this.number(value);
  }

  /** A key may itself be an id or an address. */
  key(key: string): string {
    return /\d{3}|@|^\p{Lu}\p{Ll}+ \p{Lu}/u.test(key) ||
      (/^\p{Lu}/u.test(key) && this.swaps.has(looseText(key)))
      ? String(this.value(key, "id"))
      : key;
  }

  /** A tool's own words, such as an error's, with the particulars changed. */
  message(written: string): string {
    let text = withoutMarkers(written);
    const swapped: string[] = [];
    for (const [old, value] of [...this.swaps].sort(([a], [b]) => b.length - a.length)) {
      if (old.length > LONGEST_MESSAGE) continue;
      const escaped = old.replace(
        /[^\p{L}\p{N}\s_]/gu,
        (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`,
      );
      const whole = new RegExp(
        `(?<![\\p{L}\\p{N}_]|\\d\\.)${escaped}(\\.0+)?(?![\\p{L}\\p{N}_]|\\.\\d)`,
        "giu",
      );
      text = text.replace(whole, () => `\0${"\x01".repeat(swapped.push(String(value)))}\0`);
    }
    const changed = text.replace(TOKEN, (token, at: number) => {
      if (/^[45]\d\d$/.test(token) && /^\W*(\w+\W+){0,2}$/.test(text.slice(0, at))) return token;
      if (/[\d@]/.test(token)) return this.text(token, "");
      const isWithinSentence = /[\p{L},] +["']?$/u.test(text.slice(0, at));
      const isName =
        /^\p{Lu}\p{Ll}/u.test(token) && isWithinSentence && !this.known.vocabulary.has(token.toLowerCase());
      return isName || wordsIn(token).some((word) => this.known.personal.has(word))
        ? this.pick(LAST_NAMES, token)
        : token;
    });
    return changed.replace(/\0([^\0]+)\0/g, (_, count: string) => swapped[count.length - 1] ?? "");
  }

  private text(text: string, name: string): string {
    const words = this.key(name) === name ? separateWords(name) : "";
    if (text === "") return text;
    if (DATE.test(text))
      return isPersonal(name) ? `${this.between(1950, 2000, text)}-06-15` : this.moved(text);
    if (/^[^\s@]+@[^\s@]+$/.test(text))
      return `${this.pick(FIRST_NAMES, text)}.${this.pick(LAST_NAMES, text)}@example.com`.toLowerCase();
    if (/^https?:\/\//.test(text)) return `https://example.com/${this.between(1000, 9999, text)}`;
    if (/^-?\d{1,6}\.\d+$/.test(text)) return String(this.number(Number(text)));
    const isMessage = /\b(message|msg|error|detail)$/.test(words) && !/\n/.test(text);
    if (isMessage ? text.length <= LONGEST_MESSAGE : isCategory(name) && text.length <= 40)
      return this.message(text);
    if (/\b(first|given) ?name$/.test(words)) return this.pick(FIRST_NAMES, text);
    if (/\b(last|sur|family) ?name$/.test(words)) return this.pick(LAST_NAMES, text);
    if (/\b(full name|customer|owner|author|holder)( name)?$/.test(words) && !/\d/.test(text))
      return `${this.pick(FIRST_NAMES, text)} ${this.pick(LAST_NAMES, text)}`;
    if (/\b(city|town)$/.test(words)) return this.pick(PLACES, text);
    if (/\b(address|street)/.test(words) && text.includes(" "))
      return `${this.between(10, 999, text)} ${this.pick(PLACES, text)} Road`;
    const isCode = !/\s/.test(text) && (/\d/.test(text) || text === text.toUpperCase());
    if (isCode || !/\p{L}/u.test(text)) return this.code(text);
    if (/^(yes|no|true|false|none|ok)$/i.test(text)) return text;
    return `${words || "item"} ${this.between(100, 999, text)}`.replace(/^./, (first) => first.toUpperCase());
  }

  /** All of a record's dates move alike, and so stay in order. */
  private moved(date: string): string {
    return date.replace(/^\d{4}-\d\d-\d\d/, (day) => {
      const time = Date.parse(day) - this.between(1, 3, "days") * 86_400_000;
      return Number.isNaN(time) ? day : new Date(time).toISOString().slice(0, 10);
    });
  }

  /** An id keeps its form, and the words in it that only say what it is. */
  private code(text: string): string {
    const random = this.randomFor(text);
    return text.replace(/\p{L}+|\d+/gu, (run, at: number) => {
      if (/\d/.test(run)) return randomText("123456789", run.length, random);
      const isPrefix =
        run.length <= 3 && /^\W?$/.test(text.slice(0, at)) && /^\W?\d+$/.test(text.slice(at + run.length));
      const lower = run.toLowerCase();
      if (!this.known.personal.has(lower) && (isPrefix || this.known.vocabulary.has(lower))) return run;
      const letters = [...run].map((_, index) => randomText(index % 2 ? "aeiou" : "bdklmnrstv", 1, random));
      return run === lower ? letters.join("") : letters.join("").toUpperCase();
    });
  }

  /** Small whole numbers are counts. */
  private number(value: number): number {
    if (Number.isInteger(value) && Math.abs(value) < 10) return value;
    const share = 0.05 + 0.3 * this.randomFor(value)();
    const changed = value * (1 + (this.between(0, 1, value) ? share : -share));
    return Number.isInteger(value) ? Math.round(changed) : Number(changed.toFixed(2));
  }

  private randomFor(value: unknown): Random {
    return seededRandom(this.seed, looseText(value));
  }

  private between(least: number, most: number, value: unknown): number {
    return least + Math.floor(seededRandom(this.seed, looseText(value), most)() * (most - least + 1));
  }

  private pick(choices: readonly string[], value: string): string {
    const others = choices.filter((choice) => !looseText(value).includes(choice.toLowerCase()));
    return others[this.between(0, others.length - 1, value)] ?? "";
  }
}
