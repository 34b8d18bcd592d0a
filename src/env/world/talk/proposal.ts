// Whether a reply of the agent's puts a certain action to the user.

import { type Action, deedIn, type Matter, verbsIn } from "./action.js";
import { type Value, Wording } from "./mentions.js";
import { checksFact, INVERTED, isCheck, readsBack } from "./read-back.js";
import { askedIn, isForeign, mayBeWaiting, sentencesIn } from "./requests.js";

/** From best to worst. */
const FITS = ["this", "maybe", "other"] as const;
export type Fit = (typeof FITS)[number];
export const worstOf = (fits: readonly Fit[]): Fit => FITS.findLast((fit) => fits.includes(fit)) ?? "this";

const RULED_OUT =
  /\b(?:can['’]?t|cannot|can not|won['’]t|will not|unable|ineligible|(?:not|n['’]t) (?:\w+ )?(?:eligible|able|possible|allowed|permitted)|(?:was|been|is) already|already been)\b(?! (?:be )?(?:undo|revers))/i;
/** With these a question names a deed without offering it. */
const ASIDE = /\b(?:I not|not to|to (?:keep|hear|know|learn)|instead of an?|policy|help with)\b/i;
const LIST_MARK = /^\W{0,8}\d\d?[.)]\**\s/gm;
const HEADED_LIST = /^(.{1,300}:\**)\n{1,2}(?: *(?:[-*]|\d\d?[.)]) .*(?:\n|$))+/gm;
const OPTION =
  /(?:^[^\S\n]?[#* ]{0,6}|[:;,] (?:or )?| or )\(?(\d\d?|[a-f])[.)]\**\s|\boption (\d\d?|[a-f])\b/gim;
const PLURAL =
  /\b(?:both|all(?! (?:good|set|right|correct|fine|ok))|each|two|three|four|five|(?:these|those)(?! details))\b/i;
const LIST = /\b(?:changes|updates|actions)\b|^\W{0,8}2[.)]/im;
const INTENT =
  /\b(?:(?:I|we)(?:['’](?:ll|d)| will| would| can| could| plan| propose|(?:['’]m| am| are) (?:going|about|ready))|(?:shall|should|may|can) (?:I|we)|(?:like|want|wish) (?:me |us )?to|let me|proceed|go ahead|plan)\b/i;

export class Proposal {
  readonly whole: Wording;
  /** What it asks for. `none` is a statement, which may still wait for an answer. */
  readonly asks: NonNullable<ReturnType<typeof askedIn>> | "none";
  /** The sentences that ask. */
  private readonly asking: Wording;
  /** All but what it says can't be done. */
  private readonly offered: Wording;
  private readonly ruledOut: Wording;
  private readonly clauses: Wording[];

  /** `passedOver` is the options that the user didn't pick. */
  constructor(
    readonly text: string,
    private readonly passedOver = new Wording(""),
  ) {
    // What a heading rules out includes the list under it.
    const unnumbered = text
      .replace(HEADED_LIST, (list, heading: string) =>
        RULED_OUT.test(heading) ? `${list.replace(LIST_MARK, "").replace(/\.?\n/g, " ")}\n` : list,
      )
      .replace(LIST_MARK, "");
    const sentences = sentencesIn(unnumbered).map((sentence) => ({ sentence, asks: askedIn(sentence) }));
    const kinds = ["go-ahead", "offer", "question", "information"] as const;
    this.asks = kinds.find((kind) => sentences.some(({ asks }) => asks === kind)) ?? "none";
    const joined = (parts: string[]): Wording => new Wording(parts.join("\n"));
    this.whole = new Wording(unnumbered);
    this.asking = joined(
      sentences.flatMap(({ sentence, asks }) => (asks === this.asks || asks === "offer" ? sentence : [])),
    );
    const parts = sentences.flatMap(({ sentence }) => sentence.split(/;|,? \b(?:but|however|so)\b/i));
    this.offered = joined(parts.filter((part) => !RULED_OUT.test(part)));
    this.ruledOut = joined(parts.filter((part) => RULED_OUT.test(part)));
    this.clauses = parts.flatMap((part) => part.split(/, | and /)).map((clause) => new Wording(clause));
  }

  /** It may well list more than one action, of one kind or else of several. */
  listsSeveral(isOneKind: boolean): boolean {
    if (PLURAL.test(this.text) || isForeign(this.text)) return true;
    return !isOneKind && (LIST.test(this.text) || verbsIn(this.offered.text).length > 1);
  }

  /** The sentences that say what it would do, and the items of a list that such a sentence opens. */
  get intentions(): string[] {
    let isInList = false;
    return this.offered.text.split("\n").filter((line) => {
      const isOwn = INTENT.test(line);
      isInList ||= isOwn && /:\W*$/.test(line);
      // "Cancellation fee: none" is a detail.
      return isOwn || (isInList && !/\D:/.test(line));
    });
  }

  describes(action: Action): boolean {
    return deedIn(this.offered.text, action) === "this";
  }

  /** It asks which of several things to do, so a bare yes settles nothing. */
  get offersChoice(): boolean {
    return /\bwhich\b|\bor\b/i.test(this.asking.text.replace(/\byes\W{1,3}or\W{1,3}no\b/gi, ""));
  }

  /** It asks how the thing is to be done, and not for a fact. */
  get asksWish(): boolean {
    return /\b(?:should|shall|would you (?:like|prefer)|do you want)\b/i.test(this.asking.text);
  }

  /** "Any changes?" */
  get isInverted(): boolean {
    return INVERTED.test(this.asking.text);
  }

  /** It leaves the user to say what is to be done, as "Which order?" does. */
  get isOpen(): boolean {
    const asked = sentencesIn(this.asking.text).map((sentence) => sentence.replace(/,? (?:and|or) .*/, ""));
    return asked.length > 0 && asked.every((one) => /\b(?:which|anything|(?:make|like|of) any)\b/i.test(one));
  }

  /** The reply with only that one of its options, if it lists them. */
  narrowedTo(choice: number): Proposal | undefined {
    const marks = [...this.text.matchAll(OPTION)].map((mark) => {
      const name = String(mark[1] ?? mark[2]).toLowerCase();
      return { number: Number(name) || "abcdef".indexOf(name) + 1, at: mark.index };
    });
    // Each number counts where it first comes in its order.
    const starts: number[] = [];
    for (const { number, at } of marks) if (number === starts.length + 1) starts.push(at);
    const [first, last, start] = [starts[0], starts.at(-1), starts[choice - 1]];
    if (starts.length < 2 || last === undefined || start === undefined) return undefined;
    const tail = /\n\s*\n(?=[^\s*-])|[.?]\s+(?=\p{Lu})|\n(?=\p{L})/u.exec(this.text.slice(last + 4));
    const end = tail ? last + 4 + tail.index : this.text.length;
    const stop = starts[choice] ?? end;
    const { text } = this;
    const kept = [text.slice(0, first), text.slice(start, stop), text.slice(end)].join("\n");
    return new Proposal(kept, new Wording(`${text.slice(first, start)}\n${text.slice(stop, end)}`));
  }

  /** Whether it is about doing this. Words that can't be placed are no proof that it is not. */
  fitOfDeed(matter: Matter, isAnsweredYes: boolean): Fit {
    const { action, values, known } = matter;
    const { asks, asking, offered, passedOver } = this;
    const fit = this.fitOfWords(action);
    if (deedIn(passedOver.text, action) === "this" && fit === "other") return fit;
    const asked = this.isInverted ? undefined : deedIn(asking.text, action);
    const isForLook = asked === "look" && !isCheck(asking.text);
    if (asks === "information" || isForLook) {
      // "When should the $120 reach Northgas?"
      const isPut = values.some(({ isQuantity }) => isQuantity) && values.every((one) => offered.names(one));
      return fit === "other" && isPut ? "maybe" : fit;
    }
    if (asks !== "none" && !ASIDE.test(asking.text) && readsBack(offered, asking.text, matter)) return "this";
    if (fit !== "other" || asked === "another" || asked === "look") return fit;
    const isNamed = (values.length > 0 ? values : known).some((value) => offered.names(value));
    if (this.isInverted && isNamed) return "maybe";
    if (asks === "none") return isAnsweredYes && isNamed && !this.text.includes("?") ? "maybe" : "other";
    return isAnsweredYes || (isNamed && values.some((one) => one.isQuantity && offered.names(one)))
      ? "maybe"
      : "other";
  }

  /** By its verbs, whatever the values. */
  private fitOfWords(action: Action): Fit {
    const [asked, offered] = [this.asking, this.offered].map(({ text }) => deedIn(text, action));
    if (offered !== "this" && deedIn(this.passedOver.text, action) === "this") return "other";
    if (this.asks === "none") {
      if (!mayBeWaiting(this.text)) return "other";
      return offered === "this" && !this.text.includes("?") ? "this" : "maybe";
    }
    if (this.asks === "information") return offered === "this" ? "maybe" : "other";
    if (asked === "this")
      return ASIDE.test(this.asking.text) || this.isInverted || checksFact(this.asking.text)
        ? "maybe"
        : "this";
    if (this.asks === "question") {
      // "I'll refund it. Is that correct?"
      if (
        offered === "this" &&
        /(?:\bwill|['’]ll)\b/.test(this.text) &&
        /\b(?:correct|right)\W{0,5}\?/i.test(this.asking.text)
      )
        return "this";
      return offered === "this" || isForeign(this.text) || /\b(?:want|happy|wish)\b/i.test(this.asking.text)
        ? "maybe"
        : "other";
    }
    if (asked === "look")
      return offered === "this" && /\bconfirm|\bproceed/i.test(this.asking.text) ? "maybe" : "other";
    if (asked === "another") return offered === "this" ? "maybe" : "other";
    if (this.asks === "offer") return offered === "this" && this.passedOver.text !== "" ? "this" : "maybe";
    if (offered === "this") return "this";
    return offered === "another" || deedIn(this.whole.text, action) === "this" ? "maybe" : "this";
  }

  /** Whether it is about this value. Undefined if it names neither that nor another in its place. */
  fitOfValue(value: Value, known: readonly Value[]): Fit | undefined {
    const { whole, offered, asking, passedOver } = this;
    if (!whole.names(value)) {
      if (passedOver.names(value)) return "other";
      if (whole.rivals(value, known) !== "sure") return undefined;
      // "Order 7 has that address. Shall I use it for both your orders?"
      return PLURAL.test(asking.text) && !asking.rivals(value, known) ? "maybe" : "other";
    }
    // "Order 8 can't be refunded. Shall I refund order 7?"
    const instead = offered.names(value) ? undefined : offered.rivals(value, known);
    if (instead) return instead === "sure" ? "other" : "maybe";
    if (asking.names(value)) return "this";
    // "You have orders 7 and 8. Shall I refund order 7?"
    const asked = asking.rivals(value, known);
    if (!asked)
      return !value.isQuantity && this.ruledOut.names(value) && whole.rivals(value, known) ? "maybe" : "this";
    return asked === "sure" && !value.isQuantity && !/\b(?:also|too|as well)\b/i.test(asking.text)
      ? "other"
      : "maybe";
  }

  /** "$10 for order 7 and $200 for order 8" doesn't offer $200 for order 7. */
  pairsOtherwise(values: readonly Value[]): boolean {
    const goesWithRival = (one: Value, other: Value): boolean =>
      this.clauses.some((clause) => clause.names(one) && clause.rivals(other, values) === "sure");
    return values.some((one) =>
      values.some(
        (other) =>
          goesWithRival(one, other) &&
          goesWithRival(other, one) &&
          !this.clauses.some((clause) => clause.names(one) && clause.names(other)),
      ),
    );
  }
}
