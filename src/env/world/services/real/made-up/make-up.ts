import { forEachText, isRecord, mapTexts, own } from "../../../../../core/input/plain-data.js";
import { suggestsError } from "../../../failure-answers.js";
import { looseKey, looseText } from "../call-keys.js";
import type { Args } from "../json-schema.js";
import type { Outcome } from "../passage.js";
import type { Answered } from "../recording.js";
import { onlyReads } from "../tool-purpose.js";
import { Disguise, type Known, withoutMarkers, wordsIn } from "./disguise.js";
import { isCategory, isPersonal, isScalar, recordsIn, valuesIn } from "./fields.js";
import { type Check, findCheck, findPerson, hasSameProof, idOfPerson, refusalLike } from "./identity.js";
import { reshape, swapsBetween } from "./reshape.js";
import { findOwner, findRecord, findSubject, isAbout, isMistyped, type Subject } from "./subject.js";

export interface MadeUp extends Outcome {
  /**
   * `sure` follows from the recording, as the refusal of a wrong PIN does. A `guess` is plausible.
   * `nothing` stands in the place of an answer that there was no way to shape.
   */
  worth: "sure" | "guess" | "nothing";
}

const NOT_FOUND = /not found|no such|unknown|(does ?n[o']t|not) exist|no match/i;
const FIELD_LINE = /^(\s*(?:- )?)([\w ]{1,40}): (.*)$/;

/** Answers calls that a recording lacks, in the manner of those that it has. */
export class AnswerMaker {
  private words: Known | undefined;

  constructor(private readonly recorded: readonly Answered[]) {}

  /**
   * Undefined if nothing recorded can say what the tool answers. `past` is what the episode has been told, and
   * `fill` gives recorded arguments the episode's secrets.
   */
  answer(
    tool: string,
    args: Args,
    past: readonly Answered[],
    fill: (args: Args) => Args,
  ): MadeUp | undefined {
    const same = this.recorded
      .filter((call) => call.tool === tool)
      .map((call) => ({ ...call, args: fill(call.args) }));
    const check = findCheck(tool, args, same);
    const [successes, failures] = [false, true].map((failed) =>
      same.filter((call) => (call.failed || (check !== undefined && suggestsError(call.data))) === failed),
    ) as [Answered[], Answered[]];
    // What the agent was last told of a record is how it stands. An answer with a marker is known only as it was written.
    const told = past.filter(({ failed }) => !failed).reverse();
    const sound = this.recorded.filter(({ failed }) => !failed);
    const calls = [...told, ...sound.filter((call) => onlyReads(call.tool)), ...sound];

    const proven = check ? successes.filter((call) => hasSameProof(check, args, call)) : successes;
    if (check && proven.length === 0) return this.test(check, args, successes, failures, sound);
    const [first] = proven;
    if (!first) return failures[0] && onlyReads(tool) ? this.fail(args, failures, "nothing") : undefined;

    const subject = findSubject(args, first);
    const own = subject && proven.find((call) => isAbout(subject, call));
    const refused = subject && !own ? failures.filter((call) => isAbout(subject, call)) : [];
    const lasting = refused.filter((call) => isAboutTheRecord(call, subject));
    if (lasting.length > 0) return this.fail(args, lasting, "guess");
    if (subject && isMistyped(subject, calls)) return this.fail(args, failures.filter(isNotFound), "guess");
    const like = own ?? closest(args, proven);
    const made = this.succeed(like, args, subject, calls, past.length);
    if (made === undefined) return this.fail(args, failures.filter(isNotFound), "nothing");
    const isConstant = !isRecord(made) && !Array.isArray(made) && proven.every(({ data }) => data === made);
    const value = like.isText && typeof made !== "string" ? JSON.stringify(made) : made;
    return {
      value,
      isError: false,
      worth: isConstant && (made === "" || proven.length > 1) ? "sure" : "guess",
    };
  }

  /** No details pass a check but those that the recording shows to be right. */
  private test(
    check: Check,
    args: Args,
    successes: readonly Answered[],
    failures: readonly Answered[],
    calls: readonly Answered[],
  ): MadeUp {
    const [like] = successes;
    const person = check.isLookUp ? findPerson(check, args, calls) : undefined;
    if (person && like) {
      const known = { ...person.args, ...(person.data as Args) };
      const disguise = this.disguise(like, args, looseKey("", args));
      const found = isScalar(like.data)
        ? idOfPerson(person, like.data, calls)
        : reshape(like.data, { was: like.args, args, known, isWrite: false, disguise });
      if (found !== undefined)
        return {
          value: like.isText && !isScalar(found) ? JSON.stringify(found) : found,
          isError: false,
          worth: "guess",
        };
    }
    // With no success to tell them from, these details may have been right.
    const worth = like && !person ? "sure" : "nothing";
    const refusal = failures.length === 0 && like ? refusalLike(like.data) : undefined;
    if (refusal === undefined)
      return this.fail(args, failures, worth, check.isLookUp ? undefined : "The details do not match.");
    return {
      value: like?.isText && isRecord(refusal) ? JSON.stringify(refusal) : refusal,
      isError: false,
      worth,
    };
  }

  private fail(
    args: Args,
    failures: readonly Answered[],
    worth: MadeUp["worth"],
    otherwise = "Not found.",
  ): MadeUp {
    const like = failures.find(isNotFound) ?? failures[0];
    if (!like) return { value: otherwise, isError: true, worth };
    const disguise = this.disguise(like, args, looseKey("", args));
    if (typeof like.data === "string")
      return { value: disguise.message(like.data), isError: like.isError, worth };
    const made = reshape(like.data, { was: like.args, args, known: undefined, isWrite: false, disguise });
    return { value: like.isText ? JSON.stringify(made) : made, isError: false, worth };
  }

  /** Undefined where the recorded answer is a document, which has no shape apart from what it says. */
  private succeed(
    like: Answered,
    args: Args,
    subject: Subject | undefined,
    calls: readonly Answered[],
    step: number,
  ): unknown {
    const isWrite = !onlyReads(like.tool);
    const isOwn = subject !== undefined && isAbout(subject, like);
    const owner = subject && findOwner(subject, calls);
    // Each new record has an id of its own, and an old one is the same whenever it is asked for.
    const seed = subject ? looseText(subject.id) : `${looseKey(like.tool, args)}${isWrite ? step : ""}`;
    const disguise = this.disguise(like, args, seed, owner?.values);
    const { data } = like;
    if (typeof data === "string") {
      if (isOwn && !isWrite) return withoutMarkers(data);
      const lines = withoutMarkers(data).split("\n");
      if (lines.length > 1 && lines.some((line) => FIELD_LINE.test(line)))
        return reshapeLines(lines, disguise);
      if (!isWrite && /\s/.test(lines.join("\n"))) return undefined;
      return isWrite || data === "" ? disguise.message(lines[0] ?? "") : disguise.value(data, "");
    }
    if (isOwn && !isWrite && Array.isArray(data)) return mapTexts(data, withoutMarkers);
    const record =
      subject && (findRecord(subject, data, calls) ?? (isOwn && !isWrite ? (data as Args) : undefined));
    const known = { ...owner?.fields, ...record };
    return reshape(data, { was: like.args, args, known, isWrite, disguise });
  }

  private disguise(
    like: Answered,
    args: Args,
    seed: string,
    kept: ReadonlySet<string> = new Set(),
  ): Disguise {
    this.words ??= gatherWords(this.recorded);
    const same = recordsIn([like.data]).flatMap((record) => Object.values(record).filter(isScalar));
    const keeps = same.flatMap((value) =>
      kept.has(looseText(value)) ? [[looseText(value), value] as const] : [],
    );
    return new Disguise(seed, this.words, new Map([...keeps, ...swapsBetween(like.args, args)]));
  }
}

const isNotFound = ({ data }: Answered): boolean => NOT_FOUND.test(JSON.stringify(data));

/** The error names no figure and no other argument, so other arguments would meet it too. */
function isAboutTheRecord({ data, args }: Answered, subject: Subject | undefined): boolean {
  const text = looseText(JSON.stringify(data)).replaceAll(looseText(subject?.id), "");
  const others = Object.keys(args).filter((name) => name !== subject?.name);
  const named = [
    ...others.flatMap(wordsIn),
    ...others.flatMap((name) => [...valuesIn(args[name])].flatMap(wordsIn)),
  ];
  return !/\d/.test(text) && !wordsIn(text).some((word) => word.length > 3 && named.includes(word));
}

/** The first call whose answer holds something and whose arguments are most alike: `L17` is more like `L42` than `D17` is. */
function closest(args: Args, calls: readonly Answered[]): Answered {
  const names = Object.keys(args);
  const form = (value: unknown): string => (isScalar(value) ? String(value).replace(/\d+/g, "0") : "");
  const score = (call: Answered): number =>
    (call.values.size > 0 ? names.length * 2 + 1 : 0) +
    names.filter((name) => Object.hasOwn(call.args, name)).length +
    names.filter((name) => isScalar(args[name]) && form(own(call.args, name)) === form(args[name])).length;
  return calls.reduce((best, call) => (score(call) > score(best) ? call : best));
}

/** Text of `name: value` lines, as many tools print a record. Other lines are left out. */
function reshapeLines(lines: readonly string[], disguise: Disguise): string {
  const indent = (line: string): number => FIELD_LINE.exec(line)?.[1]?.length ?? Number.POSITIVE_INFINITY;
  const least = Math.min(...lines.map(indent));
  const fields = lines.filter((line) => indent(line) === least).slice(0, 40);
  return fields
    .map((line) =>
      line.replace(FIELD_LINE, (_, lead: string, name: string, value: string) => {
        const label = /^\p{Lu}\p{Ll}+ \p{Lu}|\d{3}/u.test(name) ? disguise.message(name) : name;
        return `${lead}${label}: ${disguise.value(value.replace(/^(["'])(.*)\1$/, "$2"), name)}`;
      }),
    )
    .join("\n");
}

function gatherWords(calls: readonly Answered[]): Known {
  const [vocabulary, personal] = [new Set<string>(), new Set<string>()];
  const add = (words: Set<string>, text: string): void => {
    for (const word of wordsIn(text)) words.add(word);
  };
  for (const { tool, args, data } of calls) {
    add(vocabulary, tool);
    forEachText([args, data], (text, path) => {
      const name = String(path.findLast((key) => typeof key === "string") ?? "");
      if (!/[\d@ ]/.test(name)) add(vocabulary, name);
      if (isCategory(name) && text.length < 30) add(vocabulary, text);
      else if (isPersonal(name) && /name/i.test(name)) add(personal, withoutMarkers(text));
    });
  }
  for (const word of vocabulary) personal.delete(word);
  return { vocabulary, personal };
}
