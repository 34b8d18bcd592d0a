import { START } from "./detail.js";

/** A country's code and the 0 of an area's may be left out, so a phone number is known by its last digits. */
export const PHONE_DIGITS = 8;
/** A shorter number may be a PIN in one place and an amount in another. */
const SHORTEST_UNIQUE = 7;
const MOST_GROUPS = 10;
const RUN = new RegExp(
  String.raw`${START}(?<!%|%\d)\d+(?:(?:[ ()./+-]{1,3}|%20)\d+){0,40}(?![A-Za-z\d])`,
  "g",
);
const QUANTITY =
  /(?:[$€£¥#]|\d[,:]|[A-Za-z]-|(?:amount|price|total|balance|cost|fee|quantity|count|year|port|order|betrag|preis)\w{0,8}\W{0,4})$/i;
const UNIT = /^(?:[,:]\d|%(?!\d)| ?(?:[€£]|USD|EUR|GBP|dollars|euros))/i;

/** Numbers that are replaced digit for digit, whatever marks are between them. */
export class Numbers {
  private readonly whole = new Map<string, string>();
  private readonly phones = new Map<string, string>();
  private readonly spellings = new Set<string>();

  add(written: string, digits: string, other: () => string, isPhone: boolean): void {
    const known = isPhone && digits.length === PHONE_DIGITS ? this.phones : this.whole;
    this.spellings.add(written);
    if (!known.has(digits)) known.set(digits, other());
  }

  /** `label` is the key whose value the text is. */
  replace(text: string, label: string): string {
    if (this.spellings.size === 0) return text;
    return text.replace(RUN, (run: string, index: number) => {
      const lead = index === 0 ? label : text.slice(Math.max(0, index - 24), index);
      const isQuantity =
        QUANTITY.test(lead) || UNIT.test(text.slice(index + run.length, index + run.length + 9));
      // Groups of digits, with the marks between them at the odd places.
      const parts = run.split(/((?:%20|\D)+)/);
      for (let from = 0; from < parts.length; from += 2)
        for (let to = Math.min(parts.length, from + 2 * MOST_GROUPS - 1); to > from; to -= 2) {
          const groups = parts.slice(from, to);
          const digits = groups.filter((_, at) => at % 2 === 0).join("");
          const other =
            this.whole.get(digits) ??
            (digits.length <= 15 ? this.phones.get(digits.slice(-PHONE_DIGITS)) : undefined);
          if (other === undefined) continue;
          // Neither 48.21 nor 4821-05 is the PIN 4821, but a ZIP code may have four more digits.
          const isInLonger =
            /^[./-]$/.test(parts[from - 1] ?? "") ||
            (/^[./-]$/.test(parts[to] ?? "") && parts[to + 1]?.length !== 4);
          const isSpelt = groups.length === 1 || this.spellings.has(groups.join(""));
          if (digits.length < SHORTEST_UNIQUE && (isQuantity || isInLonger || !isSpelt)) continue;
          const all = [...(digits.slice(0, -other.length) + other)];
          for (let at = from; at < to; at += 2) parts[at] = all.splice(0, parts[at]?.length).join("");
          from = to - 1;
          break;
        }
      return parts.join("");
    });
  }
}
