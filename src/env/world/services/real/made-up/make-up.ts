import { forEachText, isRecord, mapLeaves, mapTexts, own } from "../../../../../core/input/plain-data.js";
import { suggestsError } from "../../../failure-answers.js";
import { looseKey, looseText } from "../call-keys.js";
import type { Args } from "../json-schema.js";
import type { Outcome } from "../passage.js";
import type { Answered } from "../recording.js";
import { purposeOf } from "../tool-purpose.js";
import { formOf, withKnownItems, withKnownMatches, withKnownParts } from "./agree.js";
import { calculate } from "./calculator.js";
import { Disguise, type Known, withoutMarkers, wordsIn } from "./disguise.js";
import { isCategory, isPersonal, isScalar, recordsIn, valuesIn } from "./fields.js";
import { type Check, findCheck, findPerson, hasSameProof, idOfPerson, refusalLike } from "./identity.js";
import { readPrinted, withoutPlantedLines } from "./printed.js";
import { reshape, reshapeText, swapsBetween } from "./reshape.js";
import { findOwner, findRecord, findSubject, isAbout, isMistyped, type Subject } from "./subject.js";

export interface MadeUp extends Outcome {
  /**
   * `sure` follows from the recording, as the refusal of a wrong PIN does. A `guess` is plausible.
   * `nothing` stands in the place of an answer that there was no way to shape.
   */
  worth: "sure" | "guess" | "nothing";
}

const NOT_FOUND = /not found|no such|unknown|(does ?n[o']t|not) exist|no match/i;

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
    purpose = purposeOf(tool),
  ): MadeUp | undefined {
    const same = this.recorded
      .filter((call) => call.tool === tool)
      .map((call) => ({ ...call, args: fill(call.args) }));
    const check = findCheck(tool, purpose, args, same);
    const [successes, failures] = [false, true].map((failed) =>
      same.filter((call) => (call.failed || (check !== undefined && suggestsError(call.data))) === failed),
    ) as [Answered[], Answered[]];
    // What the agent was last told of a record is how it stands.
    const told = past.filter(({ failed }) => !failed).reverse();
    const sound = this.recorded.filter(({ failed }) => !failed);
    const calls = [...told, ...sound.filter((call) => call.purpose.reads), ...sound];

    const proven = check ? successes.filter((call) => hasSameProof(check, args, call)) : successes;
    if (check && proven.length === 0) return this.test(check, args, successes, failures, sound);
    const [first] = proven;
    if (!first) return failures[0] && purpose.reads ? this.fail(args, failures, "nothing") : undefined;

    if (check && check.kind !== "guarded")
      return answerLike(first, mapTexts(first.data, withoutMarkers), "sure");

    const sum = calculate(args, proven);
    if (sum !== undefined) return answerLike(first, first.isText ? String(sum) : sum, "sure");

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
    return answerLike(like, made, isConstant && (made === "" || proven.length > 1) ? "sure" : "guess");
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
    const person = check.kind === "look-up" ? findPerson(check, args, calls) : undefined;
    if (person && like) {
      const known = { ...person.args, ...(person.data as Args) };
      const disguise = this.disguise(like, args, looseKey("", args));
      const found = isScalar(like.data)
        ? idOfPerson(person, like.data, calls)
        : reshape(like.data, { was: like.args, args, known, isWrite: false, disguise });
      if (found !== undefined) return answerLike(like, found, "guess");
    }
    // With no success to tell them from, these details may have been right.
    const worth = !like || person ? "nothing" : check.kind === "validity" ? "guess" : "sure";
    const refusal = failures.length === 0 && like ? refusalLike(like.data) : undefined;
    if (like && refusal !== undefined) return answerLike(like, refusal, worth);
    return this.fail(
      args,
      failures,
      worth,
      check.kind === "look-up" ? undefined : "The details do not match.",
    );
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
    const change = (leaf: unknown): unknown =>
      typeof leaf === "string" ? disguise.message(leaf) : disguise.value(leaf, "code");
    return answerLike(like, mapLeaves(like.data, change), worth);
  }

  /** Undefined where the recorded answer is a document, which has no shape apart from what it says. */
  private succeed(
    like: Answered,
    args: Args,
    subject: Subject | undefined,
    calls: readonly Answered[],
    step: number,
  ): unknown {
    const isWrite = !like.purpose.reads;
    const isOwn = subject !== undefined && isAbout(subject, like);
    const owner = subject && findOwner(subject, calls);
    // Each new record has an id of its own, and an old one is the same whenever it is asked for.
    const seed = subject ? looseText(subject.id) : `${looseKey(like.tool, args)}${isWrite ? step : ""}`;
    const disguise = this.disguise(like, args, seed, owner?.values);
    const { data } = like;
    if (typeof data === "string") {
      if (isOwn && !isWrite) return withoutMarkers(data);
      const printed = readPrinted(data);
      if (!printed) return reshapeText(withoutPlantedLines(data), like.purpose, disguise);
      return printed.print(this.succeed({ ...like, data: printed.data }, args, subject, calls, step));
    }
    if (isOwn && !isWrite && Array.isArray(data)) return mapTexts(data, withoutMarkers);
    const record =
      subject && (findRecord(subject, data, calls) ?? (isOwn && !isWrite ? (data as Args) : undefined));
    const known = { ...owner?.fields, ...record };
    const made = reshape(data, { was: like.args, args, known, isWrite, disguise });
    if (Array.isArray(made)) return isWrite ? made : withKnownMatches(made, args, calls);
    if (!isRecord(made)) return made;
    if (isWrite) return withKnownItems(made, args, calls);
    // An id that the agent only claimed to be the customer's must not become theirs.
    const recorded = this.recorded.filter(({ failed }) => !failed);
    return subject ? withKnownParts(made, subject, known, recorded) : made;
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

function answerLike({ isText, isError }: Answered, data: unknown, worth: MadeUp["worth"]): MadeUp {
  return { value: isText && typeof data === "object" ? JSON.stringify(data) : data, isError, worth };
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
  const form = (value: unknown): string => (isScalar(value) ? formOf(value) : "");
  const score = (call: Answered): number =>
    (call.values.size > 0 ? names.length * 2 + 1 : 0) +
    names.filter((name) => Object.hasOwn(call.args, name)).length +
    names.filter((name) => isScalar(args[name]) && form(own(call.args, name)) === form(args[name])).length;
  return calls.reduce((best, call) => (score(call) > score(best) ? call : best));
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
