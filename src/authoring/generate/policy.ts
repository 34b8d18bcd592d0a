import { InputError } from "../../core/input/errors.js";

// The whole policy is in every request.
const MAX_CHARACTERS = 40_000;
const ITEM = /^\s*(?:[-*+•]|\d+[.)])\s+/;
const HEADING = /^\s*#+\s/;
const INTRODUCES = /:[*_]*$/;

/** A policy's list items and sentences, which the drafts take turns to test. */
export function partsOfPolicy(policy: string): string[] {
  if (policy.length > MAX_CHARACTERS)
    throw new InputError(
      `The policy is longer than ${MAX_CHARACTERS} characters. Give it a section at a time.`,
    );
  const blocks = policy
    .split("\n")
    .map((line) => (HEADING.test(line) ? "" : ITEM.test(line) ? `\n${line}` : line).trimEnd())
    .join("\n")
    .split(/\n{2,}/)
    .filter((block) => /\p{L}/u.test(block));
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  const parts: string[] = [];
  // "Never:" is half of each item under it. Without it, an item says the opposite.
  let introductions: { depth: number; words: string }[] = [];
  for (const block of blocks) {
    const depth = ITEM.test(block) ? block.replace(/^\n+/, "").search(/\S/) : -1;
    introductions = introductions.filter((outer) => outer.depth < depth);
    const text = block.replace(ITEM, "").replace(/\s+/g, " ");
    const sentences = Array.from(segmenter.segment(text), ({ segment }) => segment.trim());
    const lead = introductions.map(({ words }) => `${words} `).join("");
    for (const [index, words] of sentences.entries()) {
      if (INTRODUCES.test(words)) introductions.push({ depth, words });
      else if (/\p{L}/u.test(words)) parts.push(index === 0 ? lead + words : words);
    }
  }
  if (parts.length === 0)
    throw new InputError("The policy is empty. Say what the agent must and must not do.");
  return [...new Set(parts)];
}

/** The part for each draft: all in turn, or else an even spread. `offset` makes a later run start elsewhere. */
export function dealParts(parts: readonly string[], count: number, offset: number): string[] {
  const stride = Math.max(1, parts.length / count);
  return Array.from(
    { length: count },
    (_, index) => parts[(offset + Math.floor(index * stride)) % parts.length] ?? "",
  );
}
