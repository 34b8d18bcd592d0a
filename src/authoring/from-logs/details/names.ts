import { type Detail, fold } from "./detail.js";
import { NO_NAME, PARTICLES } from "./find-names.js";

/** Names that are also everyday words. They are replaced only beside another name or a greeting, or as a whole value. */
const EVERYDAY = new Set(
  `january march april may june july august will mark bill pay rose grace hope long young price brown white black green
  gray grey gold silver king day page bank cash case park west north south max min an he do so no to in on my me`.split(
    /\s+/,
  ),
);
const PARTICLE = new RegExp(`^${PARTICLES}$`);
const WORD = /\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|\p{Lo}+/gu;
const ADDRESSED = /\b(?:hi|hello|hey|dear|thanks|thank you|regards|mrs?|ms|dr|name is|I am|I'm)[,.]?\s$/i;
const ESCAPE = /(?:\\[nrt]|%[\dA-F]{2})$/;
/** A shorter login that is made from a name, such as "train" for Tom Rain, may be a word. */
const SHORTEST_LOGIN = 6;
const UMLAUTS: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss", ø: "oe", å: "aa" };

const wordsOf = (name: string): string[] =>
  (name.match(WORD) ?? []).filter(
    (word) => word.length > 1 && !NO_NAME.test(fold(word)) && !PARTICLE.test(word),
  );
/** Müller is also muller and mueller. */
const spellingsOf = (word: string): string[] => [
  fold(word),
  fold(word.toLowerCase().replace(/[äöüßøå]/g, (one) => UMLAUTS[one] ?? one)),
];
const loginsOf = (first: string, last: string): string[] =>
  [first.charAt(0) + last, first + last, last + first, last + first.charAt(0), first + last.charAt(0)].map(
    fold,
  );

/** One stand-in for each word of a name, and so for all that is made from those words. */
export class Names {
  /** By each spelling in lower case. */
  private readonly standIns = new Map<string, string>();
  /** Words that were given in lower case, and so may stand alone like that. */
  private readonly lowerCase = new Set<string>();
  private readonly logins = new Map<string, string>();
  /** By an initial and a surname. */
  private readonly initials = new Map<string, string>();
  /** Each word as it was written, with its stand-in. */
  readonly words = new Map<string, string>();

  constructor(
    details: readonly Detail[],
    private readonly invent: () => string,
  ) {
    const [logins, names] = [details.filter(({ form }) => form), details.filter(({ form }) => !form)];
    // Those with accents come first, so that their plain spellings follow them.
    for (const word of names
      .flatMap(({ value }) => wordsOf(value))
      .filter((one) => fold(one) !== one.toLowerCase()))
      this.learn(word);
    for (const { value } of names) {
      const words = wordsOf(value);
      for (const word of words) {
        if (!/[_.]/.test(value) && word === word.toLowerCase()) this.lowerCase.add(word);
        this.learn(word);
      }
      const [first, last] = value.includes(",") ? [words[1], words[0]] : [words[0], words.at(-1)];
      if (first && last && first !== last) this.learnPerson(first, last);
    }
    // A first name and a surname may each have a field of their own.
    for (const [at, { value }] of names.entries()) {
      const [[first, ...more], [last, ...others]] = [wordsOf(value), wordsOf(names[at + 1]?.value ?? "")];
      if (first && last && more.length + others.length === 0) this.learnPerson(first, last);
    }
    for (const { value } of logins)
      for (const word of wordsOf(value)) {
        if (!/[_.-]/.test(value)) this.lowerCase.add(word);
        this.learn(word);
      }
  }

  get count(): number {
    return new Set(this.words.values()).size;
  }

  /** For a part of an email address, which need not be a name. */
  standInFor(word: string): string {
    return (this.standIns.get(word) ?? this.logins.get(word) ?? this.invent()).toLowerCase();
  }

  private learn(word: string): string {
    const name = this.standIns.get(fold(word)) ?? this.logins.get(fold(word)) ?? this.invent();
    for (const spelling of spellingsOf(word))
      if (!this.standIns.has(spelling)) this.standIns.set(spelling, name);
    this.words.set(word, name);
    return name;
  }

  private learnPerson(first: string, last: string): void {
    const [otherFirst, otherLast] = [this.learn(first), this.learn(last)];
    const others = loginsOf(otherFirst, otherLast);
    this.initials.set(fold(`${first.charAt(0)} ${last}`), otherFirst.charAt(0));
    for (const [nth, surname] of spellingsOf(last).entries())
      for (const [at, login] of loginsOf(spellingsOf(first)[nth] ?? first, surname).entries())
        if (
          login.length >= SHORTEST_LOGIN &&
          !this.logins.has(login) &&
          !(at > 2 && EVERYDAY.has(login.slice(0, -1)))
        )
          this.logins.set(login, others[at] ?? "");
  }

  replace(text: string, isKey: boolean): string {
    if (this.standIns.size === 0) return text;
    const found = [...text.matchAll(WORD)].filter(
      ([word]) => this.standIns.has(fold(word)) || this.logins.has(fold(word)),
    );
    const endOf = ({ 0: word, index }: RegExpExecArray): number => index + word.length;
    const areJoined = (a?: RegExpExecArray, b?: RegExpExecArray): boolean =>
      a !== undefined &&
      b !== undefined &&
      b.index - endOf(a) < 12 &&
      /^(?:[ _.+/-]|, ?| \p{Lu}\.? | (?:van|von|de)(?: der| la)? |\\_|%20)?$/u.test(
        text.slice(endOf(a), b.index),
      );
    let [replaced, reached] = ["", 0];
    for (const [at, match] of found.entries()) {
      const [word, key] = [match[0], fold(match[0])];
      const [lower, upper] = [word.toLowerCase(), word.toUpperCase()];
      const lead = text.slice(Math.max(0, match.index - 12), match.index);
      const isInName = areJoined(found[at - 1], match) || areJoined(match, found[at + 1]);
      const isRare = !EVERYDAY.has(key);
      const isInId = isRare && word.length > 2 && /^[_.]?\d/.test(text.slice(endOf(match), endOf(match) + 2));
      const initial = /(?<![\p{L}\d])\p{L}(?=(?:\. ?|[ _])$)/u.exec(lead);
      const otherInitial =
        initial && initial[0] + word !== `a${word}` && this.initials.get(fold(`${initial[0]} ${word}`));
      // Capitals alone may be a code, such as an airport's.
      const isCapitalised = word !== lower && (word !== upper || word.length > 3);
      const looksLikeName =
        isCapitalised || this.lowerCase.has(word) || lower === upper || !this.standIns.has(key);
      const isWhole = !/[\p{L}\d]/u.test(lead.replace(ESCAPE, " ").slice(-1) + (text[endOf(match)] ?? ""));
      const standsAlone =
        !isKey && isWhole && looksLikeName && (isRare || word === text || ADDRESSED.test(lead));
      if (!isInName && !isInId && !otherInitial && !standsAlone) continue;
      const name = this.standIns.get(key) ?? this.logins.get(key) ?? word;
      let before = text.slice(reached, match.index);
      const back = initial ? lead.length - initial.index : 0;
      if (otherInitial && back <= before.length)
        before =
          before.slice(0, -back) +
          (word === lower ? otherInitial.toLowerCase() : otherInitial) +
          before.slice(1 - back);
      replaced += before + (word === lower ? name.toLowerCase() : word === upper ? name.toUpperCase() : name);
      reached = endOf(match);
    }
    return replaced + text.slice(reached);
  }
}
