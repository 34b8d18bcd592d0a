import { separateWords } from "../../core/input/spelling.js";

/** What a user knows, by the names under which an agent would ask for it. */
export type Facts = Readonly<Record<string, string>>;

/** Other ways to ask for the same thing. The first of each is its one spelling here. */
const SYNONYMS: [string, RegExp][] = [
  ["email", /\be-?mail(?: address)?(?:es)?\b/g],
  ["zip", /\b(?:zip|post|postal) ?code\b/g],
  ["birth", /\b(?:date of birth|birth ?date|birthday|dob)\b/g],
  ["pin", /\b(?:pass ?code|security code|verification code)\b/g],
  ["phone", /\b(?:telephone|mobile|cell)\b/g],
  ["reservation", /\b(?:booking|confirmation (?:number|code))\b/g],
  ["user", /\b(?:customer|account|member|client|username)\b/g],
  ["first last name", /\b(?:full|your) name\b|\bsurname\b/g],
  ["reason", /\bwhy\b/g],
];

/** These say what form a fact has, and not what it is about. */
const GENERIC = new Set(["id", "number", "no", "code", "reference", "the", "my", "of", "s", ""]);

function splitPlainWords(text: string): string[] {
  const plain = SYNONYMS.reduce((so, [word, others]) => so.replace(others, word), separateWords(text));
  return plain.split(/[^\p{L}\p{N}]+/u).map((word) => word.replace(/(?<=\p{L}{2}[^s])s$/u, ""));
}

/** The names of the facts that a question asks for. */
export function findAskedFacts(question: string, facts: Facts): string[] {
  const asked = new Set(splitPlainWords(question.replace(/e-mail/gi, "email")));
  const lower = question.toLowerCase();
  return Object.keys(facts).filter((name) => {
    const all = splitPlainWords(name).filter(Boolean);
    const telling = all.filter((term) => !GENERIC.has(term));
    // Scripts that put no spaces between words.
    if (/\P{ASCII}/u.test(name) && lower.includes(name.toLowerCase())) return true;
    return all.length > 0 && (telling.length > 0 ? telling : all).every((term) => asked.has(term));
  });
}

export function stateFacts(names: readonly string[], facts: Facts): string {
  const spoken = (name: string): string => (/[\s]|^[A-Z]+$/.test(name) ? name : separateWords(name));
  return names.map((name) => `My ${spoken(name)} is ${facts[name]}.`).join(" ");
}
