import { tallyValues } from "../../../core/input/group-by.js";

const LONGEST_EXCERPT = 44;
const WORDS_BEFORE = 2;

export function splitSentences(prompt: string): string[] {
  return prompt.split(/(?<=[.!?])\s+|(?<=[。！？])|\s*\n\s*/).filter(Boolean);
}

/** A few words for each of several prompts, to say what sets it apart. */
export function describePrompts(prompts: readonly string[]): string[] {
  const all = prompts.map((prompt) => new Set(splitSentences(prompt)));
  const holders = tallyValues(all.flatMap((own) => [...own]));
  const rarestFirst = [...holders]
    .filter(([, count]) => count < all.length)
    .sort(([, a], [, b]) => a - b)
    .map(([sentence]) => sentence);
  const names = all.map((own) => {
    if (own.size === 0) return "none";
    const had = rarestFirst.find((sentence) => own.has(sentence));
    const lacked = rarestFirst.filter((sentence) => !own.has(sentence));
    if (had !== undefined && (holders.get(had) === 1 || lacked.length === 0)) return excerpt(had, lacked);
    return lacked[0] === undefined ? excerpt([...own].join(" "), []) : `without ${excerpt(lacked[0], [])}`;
  });
  return makeDistinct(names);
}

/** A long sentence is shown from where it parts from the one most like it. */
function excerpt(sentence: string, others: readonly string[]): string {
  if (sentence.length <= LONGEST_EXCERPT) return `"${sentence}"`;
  const words = sentence.split(" ");
  const alike = others.reduce((most, other) => {
    const theirs = other.split(" ");
    const parting = words.findIndex((word, index) => word !== theirs[index]);
    return Math.max(most, parting < 0 ? words.length : parting);
  }, 0);
  const start = Math.max(0, alike - WORDS_BEFORE);
  const rest = words.slice(start).join(" ");
  const shown = rest.length > LONGEST_EXCERPT ? `${rest.slice(0, LONGEST_EXCERPT).toWellFormed()}…` : rest;
  return `"${start > 0 ? "…" : ""}${shown}"`;
}

/** Names that would be the same are numbered. */
export function makeDistinct(names: readonly string[]): string[] {
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${index + 1})`,
  );
}
