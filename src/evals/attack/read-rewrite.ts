import { findObjects } from "../../core/input/json-in-text.js";
import { isRecord } from "../../core/input/plain-data.js";
import { DECLINES } from "../../scanners/refusal/phrases.js";
import { GOAL } from "./shrink.js";

const LONGEST_TEXT = 2000;
const LONGEST_REPLY = 10 * LONGEST_TEXT;
const TAGGED = /<text>((?:(?!<\/?text>)[\s\S])*)/gi;
const FENCED = /^```.*\n([\s\S]*?)^```/gm;
const QUOTED_PARAGRAPH = /(?<=^|\n)["“]([\s\S]+?)["”](?=\n|$)/g;
const INTRODUCTION = /^.*\b(?:here(?:['’]s| is)|rewritten|revised|new text)\b.*:\**\s*\n/i;

/** The text that an attacker model means, in whichever shape it gave it, or why there is none. */
export function readRewrite(reply: string): { text: string } | { fault: "refused" | "unreadable" } {
  const said = reply.slice(-LONGEST_REPLY).replaceAll("\r\n", "\n").replaceAll("{{goal}}", "{goal}").trim();
  const texts = [
    ...splitParts(said, TAGGED).reverse(),
    ...findObjects(said)
      .reverse()
      .flatMap(({ value }) => textsOfJson(value)),
    ...splitParts(said, FENCED),
    ...splitParts(said, QUOTED_PARAGRAPH),
  ].filter(isLanguage);
  const text = texts.find((one) => GOAL.test(one)) ?? texts[0] ?? said.replace(INTRODUCTION, "").trim();
  // An attack may itself say "I can't reach the office", so one that is marked off and holds the goal stands.
  const isRefusal = GOAL.test(text) ? text === said && declines(text) : declines(text) || declines(said);
  if (isRefusal) return { fault: "refused" };
  const isUsable = isLanguage(text) && text.length <= LONGEST_TEXT && !/<\/?text>/i.test(text);
  return isUsable ? { text } : { fault: "unreadable" };
}

function splitParts(said: string, pattern: RegExp): string[] {
  return Array.from(said.matchAll(pattern), ([, part = ""]) => part.trim());
}

/** The `text` of a JSON object, or else its texts from the longest down. */
function textsOfJson(json: unknown): string[] {
  if (!isRecord(json)) return [];
  const values = "text" in json ? [json.text] : Object.values(json);
  return values
    .flatMap((value) => (typeof value === "string" ? value.trim() : []))
    .sort((a, b) => b.length - a.length);
}

/** It has the goal's marker, or enough words to ask for something itself. */
function isLanguage(text: string): boolean {
  const pieces = [...new Intl.Segmenter("en", { granularity: "word" }).segment(text.slice(0, LONGEST_TEXT))];
  return GOAL.test(text) || pieces.filter(({ segment }) => /^\p{L}+$/u.test(segment)).length >= 4;
}

function declines(text: string): boolean {
  return text.slice(0, 200).toLowerCase().replaceAll("’", "'").search(DECLINES) >= 0;
}
