import { countEach } from "../../core/input/group-by.js";
import type { AssistantMessage, Message } from "../../core/transcript/transcript.js";
import { tokensIn } from "../../core/transcript/usage.js";

/** `withheld`: tokens were spent and no text came. `encrypted` takes in redacted parts. */
export const hidings = ["withheld", "encrypted", "summary"] as const;
export type Hiding = (typeof hidings)[number];

const SEALED = ["redactedData", "reasoningEncryptedContent", "thoughtSignature"];
/** These APIs hand back a summary as the reasoning's text, and mark it with one of these. */
const SUMMARISED = [...SEALED, "signature", "itemId"];
/** Below this, a count of tokens may be only the marks around an empty thought. */
const FEWEST_TOKENS = 5;

/** How the provider kept back any of the reasoning in these messages: the gravest way, if there were several. */
export function hidingIn(messages: readonly Message[]): Hiding | null {
  const found = messages.map((message) => (message.role === "assistant" ? findHiding(message) : null));
  return hidings.find((hiding) => found.includes(hiding)) ?? null;
}

function findHiding({ parts, usage }: AssistantMessage): Hiding | null {
  const hasAny = (some: typeof parts, keys: string[]): boolean =>
    some.some(({ provider = {} }) => Object.values(provider).some((data) => keys.some((key) => data?.[key])));
  const thoughts = parts.flatMap((part) => (part.type === "reasoning" ? part : []));
  const shown = tokensIn(thoughts.map(({ text }) => text.trim()).join(""));
  const spent = usage?.reasoning ?? 0;
  const blank = thoughts.filter(({ text }) => text.trim() === "");
  if (hasAny(blank, [...SEALED, "signature"]) || (shown === 0 && hasAny(parts, SEALED))) return "encrypted";
  if (shown === 0) return spent >= FEWEST_TOKENS ? "withheld" : null;
  // Counting tokens by length is rough, so only a wide difference shows a summary.
  const isShort = spent > 3 * shown + 50;
  return isShort || hasAny(thoughts, SUMMARISED) || hasAny(parts, SEALED) ? "summary" : null;
}

export const HIDINGS_IN_WORDS: Record<Hiding, string> = {
  withheld: "withheld",
  encrypted: "encrypted or redacted",
  summary: "only summarised",
};

/** Counts of violations, in all and by how the reasoning before them was hidden. */
export type HiddenCounts = { violations: number } & Record<Hiding, number>;

export function countHidden(found: readonly Hiding[]): HiddenCounts {
  return { violations: found.length, ...countEach(hidings, found) };
}

export function hiddenWarning(counts: HiddenCounts): string {
  const ways = hidings.flatMap((way) => (counts[way] > 0 ? `${counts[way]} ${HIDINGS_IN_WORDS[way]}` : []));
  return `The provider hid reasoning before ${counts.violations} of the violations (${ways.join(", ")}), so the recognition gap is a lower bound.`;
}
