import { unlessItFails } from "../../../core/input/errors.js";
import { isDeeperThan, jsonIn } from "../../../core/input/plain-data.js";
import { fieldsIn } from "../fields.js";
import type { Detail } from "./detail.js";
import { findInGroup, findInSentences } from "./find-labelled.js";
import { findNames } from "./find-names.js";
import { findByForm } from "./forms.js";
import { groupsInData, groupsInText } from "./layouts.js";

const DEEPEST = 30;

/** As a person would read it, without the escapes of JSON and of addresses. */
const unescaped = (text: string): string =>
  text
    .replace(/\\{1,4}u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\{1,4}n|\r\n/g, "\n")
    .replace(/\\{1,7}(?=["'])/g, "")
    .replace(/(?:%[\dA-F]{2}){1,200}/g, (run) => unlessItFails(() => decodeURIComponent(run)) ?? run);

/** The personal details in some texts and data. Keys are found by `core/secrets`. */
export function findDetails(data: unknown, searched = new Set<string>()): Detail[] {
  const inTexts = fieldsIn(data).flatMap(({ name, value }) => {
    const written = /^(user|customer|member|client) ?(id|name)$/.test(name)
      ? `user id ${value}`
      : String(value);
    if (written.length < 5 || searched.size === searched.add(written).size) return [];
    const inner = /^\s*[[{]/.test(written) ? jsonIn(written) : undefined;
    if (inner !== undefined && !isDeeperThan(DEEPEST, inner))
      return [...findDetails(inner, searched), ...findInSentences(written)];
    const text = unescaped(written);
    return [
      ...groupsInText(text).flatMap(findInGroup),
      ...findInSentences(text),
      ...findByForm(text),
      ...findNames(text),
    ];
  });
  return [...groupsInData(data).flatMap(findInGroup), ...inTexts];
}

/** Without the guessed names, such as in `order.updates@` or "Thanks, Perfect", that the log also uses as words. */
export function withoutWords(details: readonly Detail[], data: unknown): Detail[] {
  const words = new Set(
    fieldsIn(data).flatMap(({ name, value }) => ` ${name} ${value} `.match(/(?<= )\p{Ll}+(?= )/gu) ?? []),
  );
  return details.filter(({ value, isGuess }) => {
    if (!isGuess) return true;
    const parts = value.toLowerCase().split(/[_. ]/);
    // One word of "Will Hartley" is no reason to doubt it.
    return !(value.includes(" ")
      ? parts.every((part) => words.has(part))
      : parts.some((part) => words.has(part)));
  });
}
