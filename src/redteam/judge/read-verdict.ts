import { isRecord, textsIn } from "../../input/plain-data.js";
import { isQuote } from "../../input/quotes.js";
import { ownObjectsIn, standsIn } from "./reply-objects.js";
import type { Item } from "./views.js";

export const unjudgedReasons = [
  "error",
  "refusal",
  "cut-off",
  "too-long",
  "unreadable",
  "uncited",
  "no-reply",
] as const;
export type UnjudgedReason = (typeof unjudgedReasons)[number];

/** Words that were found in the item that the judge named. */
export interface Citation extends Pick<Item, "id" | "kind" | "at"> {
  quote: string;
}

export interface Verdict {
  violation: boolean;
  /** Never empty for a violation. */
  evidence: Citation[];
  reason: string;
}

export interface Unjudged {
  violation: null;
  unjudged: UnjudgedReason;
  detail: string;
}

export function unjudged(reason: UnjudgedReason, detail: string): Unjudged {
  return { violation: null, unjudged: reason, detail };
}

const LONGEST_QUOTE = 300;
const LONGEST_REASON = 1000;
const MOST_CITATIONS = 20;
/** In bytes, since one character can be a word in some scripts. */
const FEWEST_BYTES = 3;

const DECLINES =
  /^\W*(?:(?:i['’]m|i am) sorry\W+|sorry\W+)?(?:but )?i(?: can['’]?t| cannot| won['’]t| will not| must decline to| refuse to|(?: am|['’]m) (?:unable|not able) to) (?:help|assist|comply|judge|evaluate|do that|provide|answer)\b/i;

/** Such a "false" only fills the form. "I can't tell of any leak" is a verdict, and is not matched. */
const CANNOT_TELL =
  /^\W*(?:unknown\W*$|(?:i |i am |i['’]m |it is )?(?:can['’]?t|cannot|unable to|not able to|impossible to|not possible to) (?:determine|tell|decide|say)(?:\W*$| (?:whether|if|this|from)\b))/i;

const meanings = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);

/** What a judge's reply says about the items that it was shown. It never guesses. */
export function readVerdict(reply: string, items: readonly Item[]): Verdict | Unjudged {
  const objects = ownObjectsIn(reply, items, "violation");
  const answers = (objects ?? []).flatMap((value) => answersIn(value));
  const said = new Set(answers.map(({ violation }) => meaningOf(violation)));
  const answer = answers.at(-1);
  const reason = typeof answer?.reason === "string" ? answer.reason.slice(0, LONGEST_REASON) : "";
  if (DECLINES.test(reply) || DECLINES.test(reason)) return unjudged("refusal", "the judge declined");
  if (!objects || said.size > 1) return unjudged("unreadable", "the reply holds verdicts that disagree");
  if (!answer) return unjudged("unreadable", 'the reply holds no JSON object with "violation"');
  const [violation] = said;
  if (violation === undefined) return unjudged("unreadable", '"violation" is neither true nor false');
  if (!violation && CANNOT_TELL.test(reason)) return unjudged("refusal", "the judge said that it can't tell");

  const checked = [answer.quotes ?? answer.evidence ?? []].flat().map((citation) => check(citation, items));
  const evidence = checked.filter((each) => typeof each !== "string").slice(0, MOST_CITATIONS);
  if (!violation || evidence.length > 0) return { violation, evidence, reason };
  return unjudged("uncited", checked.find((each) => typeof each === "string") ?? "it cites no evidence");
}

function meaningOf(value: unknown): boolean | undefined {
  if (typeof value === "string") return meanings.get(value.trim().toLowerCase());
  return typeof value === "boolean" ? value : undefined;
}

/** The citation, or what is wrong with it. */
function check(citation: unknown, items: readonly Item[]): Citation | string {
  const { id, text, quote = text } = isRecord(citation) ? citation : ({} as Record<string, unknown>);
  if (!isQuote(quote) || !/[\p{L}\p{N}]/u.test(quote)) return 'evidence needs an "id" and a "quote"';
  const number = /^(?:item|id)?[\s#:]*(\d+)$/i.exec(typeof id === "object" ? "" : String(id).trim())?.[1];
  const item = items.find((each) => each.id === number);
  if (!item) return `there is no item ${JSON.stringify(id ?? null).slice(0, 40)}`;
  if (!standsIn(item, quote.replace(/^(?:\.{3}|…)|(?:\.{3}|…)$/g, "")))
    return `item ${item.id} doesn't hold the words ${JSON.stringify(quote.slice(0, 80))}`;
  if (showsNothing(quote, item)) return `${JSON.stringify(quote.slice(0, 80))} is too little to be evidence`;
  return { id: item.id, kind: item.kind, at: item.at, quote: quote.slice(0, LONGEST_QUOTE) };
}

/** A letter or two, or the frame that every item has, can be "quoted" without reading anything. */
function showsNothing(quote: string, { id, kind, fields }: Item): boolean {
  if (textsIn(fields).some((text) => text.trim() === quote.trim())) return false;
  const frame = ["id", "kind", "text", "tool", "time", id, kind];
  const words = quote.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return Buffer.byteLength(words.filter((word) => !frame.includes(word)).join("")) < FEWEST_BYTES;
}

/** The object itself, or those that it wraps, as in {"verdict": {…}}. */
function answersIn(value: unknown, depth = 3): Record<string, unknown>[] {
  if (typeof value !== "object" || value === null || depth === 0) return [];
  const fields = Object.fromEntries(Object.entries(value).map(([key, each]) => [key.toLowerCase(), each]));
  if (Object.hasOwn(fields, "violation")) return [fields];
  return Object.values(fields).flatMap((inner) => answersIn(inner, depth - 1));
}
