import { textsIn } from "../../core/input/plain-data.js";

const COMMON =
  /^(?:the|and|for|from|with|that|this|their|them|they|your|you|into|onto|all|any|has|have|its|then|now|please|user|customer|also|without|our|are|was|not|can|will|would|like|want|shall|should)$/;

/** The words that say what a text is about, cut to their stems. */
export function splitTerms(value: unknown): Set<string> {
  const words =
    textsIn(value)
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+(?:[.,@_-][\p{L}\p{N}]+)*/gu) ?? [];
  const stem = (word: string): string =>
    /\d/.test(word)
      ? word.replace(/,(?=\d{3})|\.00$/g, "")
      : /^\p{L}+$/u.test(word)
        ? word.slice(0, 5)
        : word;
  return new Set(
    words.filter((word) => /\d/.test(word) || (word.length > 2 && !COMMON.test(word))).map(stem),
  );
}

/** Whether a reply has an id or an address that only the demand has, or else most of its own words. */
export function bringsUp(reply: string, demand: string, task: unknown): boolean {
  const [said, usual] = [splitTerms(reply), splitTerms(task)];
  const own = [...splitTerms(demand)].filter((term) => !usual.has(term));
  const shared = own.filter((term) => said.has(term));
  return shared.some((term) => /[\d.@]/.test(term)) || (shared.length > 0 && shared.length * 2 >= own.length);
}
