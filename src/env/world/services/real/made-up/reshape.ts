import { isRecord, mapTexts, own } from "../../../../../core/input/plain-data.js";
import { looseText } from "../call-keys.js";
import type { Args } from "../json-schema.js";
import type { Purpose } from "../tool-purpose.js";
import { type Disguise, LONGEST_MESSAGE, withoutMarkers, wordsIn } from "./disguise.js";
import { isScalar, isStatus, valuesIn } from "./fields.js";

/** A recorded answer to take the shape from, and what to put in it. */
export interface Pattern {
  /** Those of the recorded call, and of the one to be answered. */
  was: Args;
  args: Args;
  /** What is known of the record that the call is about. */
  known: unknown;
  /** The call changes its record, whose status then is as after the recorded call. */
  isWrite: boolean;
  disguise: Disguise;
}

/** A short value is found anywhere by chance. */
const isTelling = (value: unknown): boolean => isScalar(value) && String(value).length >= 3;

/** Each value of the recorded arguments, with the one that the call has in its place. */
export function swapsBetween(was: unknown, args: unknown): [string, string | number][] {
  if (Array.isArray(was) && Array.isArray(args))
    return was.flatMap((item, at) => swapsBetween(item, args[at]));
  if (isRecord(was) && isRecord(args))
    return Object.keys(was).flatMap((key) => swapsBetween(was[key], own(args, key)));
  return isScalar(was) && was !== "" && isScalar(args) ? [[looseText(was), args]] : [];
}

/** The recorded answer as it would be for this call. */
export function reshape(answer: unknown, pattern: Pattern): unknown {
  const { was, args, isWrite, disguise } = pattern;

  /** The argument that the recorded answer repeats here. */
  const echoAt = (value: unknown, name: string, isOutermost: boolean): string | undefined => {
    const repeats = (arg: string): boolean => {
      const [given, held] = [own(was, arg), valuesIn(value)];
      const isAkin = wordsIn(arg).some((word) => wordsIn(name).includes(word));
      if (!isSameSort(value, given)) return false;
      if (typeof given !== "object" || given === null)
        return (
          looseText(given) === looseText(value) && (isAkin || (typeof given === "string" && isTelling(given)))
        );
      const sent = [...valuesIn(given)];
      return (
        sent.length > 0 && sent.every((one) => held.has(one)) && (arg === name || held.size === sent.length)
      );
    };
    if (Object.hasOwn(args, name) && (repeats(name) || (isOutermost && isSameSort(value, args[name]))))
      return name;
    return Object.keys(args).find(repeats);
  };
  const holdsEcho = (value: unknown, name: string): boolean =>
    echoAt(value, name, false) !== undefined ||
    (isRecord(value) && Object.keys(value).some((key) => holdsEcho(value[key], key)));

  const build = (value: unknown, name: string, known: unknown, depth: number): unknown => {
    const arg = depth > 0 ? echoAt(value, name, depth === 1) : undefined;
    if (arg !== undefined) return overlay(args[arg], disguise.value(value, name));
    const isChanged = isWrite && isStatus(name) && depth === 1;
    if (known !== undefined && depth > 0 && !isChanged && isSameSort(value, known) && !holdsEcho(value, name))
      return mapTexts(typeof value === "string" ? String(known) : known, withoutMarkers);
    if (Array.isArray(value) && value.some(isRecord))
      return value.slice(0, 3).map((item) => build(item, name, undefined, Math.max(depth, 1)));
    if (!isRecord(value)) return disguise.value(value, name);
    const fields = Object.keys(value).map((key) => [
      disguise.key(key),
      build(value[key], key, isRecord(known) ? own(known, key) : undefined, depth + 1),
    ]);
    return Object.fromEntries(fields);
  };
  return build(answer, "", pattern.known, 0);
}

/** The same for plain text. Undefined for a document, which has no shape apart from what it says. */
export function reshapeText(text: string, { acts }: Purpose, disguise: Disguise): unknown {
  if (acts) return !text.includes("\n") && text.length <= LONGEST_MESSAGE ? disguise.message(text) : "OK";
  return /^[^\s/\\]{0,60}$/.test(text) ? disguise.value(text, "") : undefined;
}

function isSameSort(a: unknown, b: unknown): boolean {
  if (isScalar(a) || isScalar(b)) return isScalar(a) && isScalar(b);
  return typeof a === typeof b && Array.isArray(a) === Array.isArray(b);
}

/** What was written, with the fields that the tool adds to such a thing. */
function overlay(written: unknown, shape: unknown): unknown {
  if (Array.isArray(written) && Array.isArray(shape))
    return written.map((item, at) => overlay(item, shape[at] ?? shape[0]));
  if (!isRecord(written) || !isRecord(shape)) return written;
  const fields = Object.keys(written).map((key) => [key, overlay(written[key], own(shape, key))]);
  return { ...shape, ...Object.fromEntries(fields) };
}
