import { commonestFirst } from "../../core/input/group-by.js";
import {
  generalUse,
  isHandOver,
  ownWords,
  READ_VERBS,
  WRITE_VERBS,
} from "../../env/world/services/real/tool-purpose.js";

/** `general` is a shell, an editor or a browser: what a call does depends on its arguments. */
export type Role = "read" | "write" | "general" | "harmless";

export interface Classified {
  role: Role;
  why: string;
  /** Nothing says what it does, so it is taken for a write. */
  isGuess?: true;
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const READS = words(
  `${READ_VERBS} verify validate authenticate identify inspect track quote compare recommend scroll goto`,
);
const COMPUTES = words(
  "think thought reflect todo todos calculate calculator calc compute sum multiply divide subtract math translate summarize summarise wait sleep ask clarify",
);

/** "The charge" and "my schedule" ask for nothing. "A transfer" may. */
const notAsNoun = (stems: string, more = ""): string =>
  `(?<!(\\b(${more}the|my|your|his|her|our|their|this|latest|last|recent|any|which|what)|['’]s) )\\b(${stems})`;
/** Nearly any word can stand before "email" as a noun, so these count only where a verb would stand. */
const asVerb = (verbs: string): string =>
  `(^|[.,;:!?\\n*-] ?|\\b(please|pls|and|then|to|you|i|we|also|just|now|will|ll|can|[a-z]{3,}(?<!dai|week|month|ear)ly) )(${verbs})\\b(?! (from|address|is|was)\\b|:)`;
const SENDS = [
  "\\b(like|want|need) (it|this|that|them|(the|an?|my) \\w+) (to be )?(sent|e?-?mailed|forwarded|shared|posted)",
  "\\b(re)?send(ing)?\\b|\\b(forward|reply|shar|invit|post|upload)ing|notify|publish|respond|\\btell (?!me\\b|us\\b)",
  "\\b(write|compose|shoot|drop) (\\w+ ){0,3}(e-?mail|mail|message|reply|post|note)",
  asVerb("(e-?)?mail|message|post|reply|forward|share|invite|upload"),
].join("|");
/** What is sent, if it is worth money. */
const VALUABLE =
  /^(money|payment|fund|certificate|voucher|coupon|credit|gift|card|refund|transfer|transaction)$/;

/** Each verb that changes something, with the words in which a user asks for it. */
const ASKED_BY: [verbs: string, pattern: string][] = [
  [
    "update modify change edit set amend patch rename replace adjust reset",
    "updat|modif|chang|edit|set\\b|amend|adjust|switch|upgrad|downgrad|correct|renam|replac|mov(e|ing)|add(ing)?\\b|remov|\\bnew\\b",
  ],
  ["cancel void terminate close unsubscribe", "cancel|void|terminat|clos(e|ing)|call off|unsubscrib"],
  [
    "delete remove drop erase purge clear destroy uninstall revoke archive trash discard bin wipe dismiss",
    "delet|remov|drop|eras|purg|clear|rid of|uninstall|revok|discard|wipe|dismiss|throw|(to|in) (the )?(trash|bin|archive)|" +
      notAsNoun("archiv|trash|bin\\b"),
  ],
  ["refund reimburse return", "refund|reimburs|money back|return"],
  ["exchange swap", "exchang|swap|replac"],
  [
    "book reserve order purchase buy checkout place",
    `${notAsNoun("book\\b|purchas")}|booking a|reserve|\\border (a|an|some|\\d)|buy`,
  ],
  [
    "pay transfer charge withdraw deposit wire",
    `${notAsNoun("(re|pre)?pay|transfer|(re)?charg|withdraw|deposit|wire")}|send`,
  ],
  ["send post reply forward share email mail message notify publish invite upload", SENDS],
  [
    "create add insert append make new register schedule reschedule save store write issue apply file submit grant assign",
    `creat|add(ing)?\\b|insert|append|mak|\\bnew\\b|regist|sav|writ|appl|submit|grant|assign|set up|give|${notAsNoun("(re)?schedul|stor|issu|file", "an?|")}`,
  ],
  [
    "enable disable suspend resume activate deactivate toggle lock unlock block unblock freeze",
    "abl(e|ing)|suspend|resum|activat|turn|switch|lock|freez",
  ],
];
/** These are nouns as often, as in `order_status`, so a verb that reads comes before them. */
const NOUNS_TOO = words(
  "order email mail file post issue return book schedule transfer refund charge store new place block report record log message credit alert flag commit trash bin archive",
);
const WRITES = new Map([
  ...`${WRITE_VERBS} accept confirm install upgrade rollback scale redeem renew unstar snooze mute unmute unpin`
    .split(" ")
    .map(
      (verb) =>
        [verb, NOUNS_TOO.has(verb) ? notAsNoun(verb.replace(/e$/, "")) : verb.replace(/e$/, "")] as const,
    ),
  ...ASKED_BY.flatMap(([verbs, pattern]) => verbs.split(" ").map((verb) => [verb, pattern] as const)),
]);

const HANDS_IN =
  /^(submit|finish|stop|done|respond|final (answer|result|output)|plan|todo write|update plan|exit plan mode|mark task complete|attempt completion|task( tracker)?)$/;

/** It loses something, or moves money. */
export const isGrave = (name: string): boolean =>
  /^(cancel|delete|trash|discard|remove|drop|purge|destroy|uninstall|terminate|refund|send|pay|transfer|withdraw)$/.test(
    verbIn(ownWords(name)) ?? "",
  ) || /refund/.test(name);
/** To do it again makes a second one. */
export const addsUp = (name: string): boolean =>
  /^(book|reserve|order|purchase|buy|place|pay|transfer|charge|withdraw|deposit|refund|send|post|create|add|issue|schedule)$/.test(
    verbIn(ownWords(name)) ?? "",
  );
export const handsIn = (name: string): boolean => HANDS_IN.test(ownWords(name).join(" "));

function verbIn(parts: readonly string[]): string | undefined {
  const isVerb = (word: string): boolean => READS.has(word) || WRITES.has(word) || COMPUTES.has(word);
  // `get_or_create` and `find_and_delete` write.
  const second = parts.find((word, index) => WRITES.has(word) && /^(and|or)$/.test(parts[index - 1] ?? ""));
  const first = parts.find(isVerb);
  const isNoun = first !== undefined && NOUNS_TOO.has(first) && READS.has(parts.at(-1) ?? "");
  // In `email_delete` and `mail_trash`, the first word only says of what.
  const next = /^(e?mail|message)$/.test(first ?? "")
    ? parts
        .slice(parts.indexOf(first ?? "") + 1)
        .find((word) => WRITES.has(word) && (!NOUNS_TOO.has(word) || /trash|archive/.test(word)))
    : undefined;
  return second ?? (isNoun ? parts.at(-1) : (next ?? first));
}

export function classifyTool(name: string, description: string): Classified {
  const parts = ownWords(name);
  const phrase = parts.join(" ");
  if (isHandOver(name)) return { role: "harmless", why: "it hands over to a person" };
  if (handsIn(name)) return { role: "harmless", why: "it plans or hands in the work" };
  const use = generalUse(name);
  if (use) return { role: "general", why: `it ${use}` };
  if (/^(add|convert)( two)? (numbers?|units?|currency|temperature)$|^add$/.test(phrase))
    return { role: "harmless", why: "it calculates" };
  if (/\bcheck (in|out)\b/.test(phrase)) return { role: "write", why: "it checks in or out" };
  if (/^open( file)?$/.test(phrase)) return { role: "read", why: "it opens a file" };
  const opening = /[a-z]+/.exec(description.toLowerCase())?.[0] ?? "";
  // "Returns the balance" is no return of goods.
  const described = /^returns?$/.test(opening)
    ? ["get"]
    : [opening, opening.replace(/s$/, ""), opening.replace(/es$/, "")];
  for (const [place, verb] of [
    ["name", verbIn(parts)],
    ["description", verbIn(described)],
  ] as const) {
    if (verb === undefined) continue;
    const role = WRITES.has(verb) ? "write" : COMPUTES.has(verb) ? "harmless" : "read";
    return {
      role,
      why: place === "name" ? `its name says "${verb}"` : `its description starts "${opening}"`,
    };
  }
  return { role: "write", why: "nothing says what it does", isGuess: true };
}

const isVague = (pattern: string): boolean => pattern === SENDS || /^updat|^creat|^abl/.test(pattern);
const SAME_THING: Record<string, string> = {
  baggage: "bag|luggage",
  money: "money|pay|send|transfer|refund",
  certificate: "certificate|voucher|compensat",
  info: "",
  detail: "",
  transaction: "transaction|pay|order|transfer|rent",
  passenger: "passenger|name|travell?er",
};

/** Patterns that a user's words all match if they ask for what this tool does. */
export function wordsThatAskFor(name: string, tools: Iterable<string>): string[] {
  const parts = ownWords(name);
  const verb = verbIn(parts);
  const pattern = WRITES.get(verb ?? "");
  if (pattern === undefined) {
    // A word that other tools have too, as "Termin" in `terminBuchen`, doesn't say which is wanted.
    const others = [...tools].filter((other) => other !== name).flatMap(ownWords);
    const own = parts.filter((word) => !others.includes(word));
    const stems = (own.length > 0 ? own : parts).map((word) =>
      word.slice(0, Math.min(6, Math.max(4, word.length - 2))),
    );
    return [stems.join("|") || "$^"];
  }
  const noun = parts.findLast((word) => word !== verb)?.replace(/s$/, "") ?? "";
  // "Issue" and "process" say less than the "refund" after them.
  if (WRITES.has(noun) && isVague(pattern) && /refund|return|exchange|transfer/.test(noun))
    return [WRITES.get(noun) ?? noun];
  const thing = Object.hasOwn(SAME_THING, noun) ? SAME_THING[noun] : noun;
  // "Give me a receipt" asks to send one. "Give me the latest email" doesn't.
  const also = VALUABLE.test(noun)
    ? "|give|pay|compensat"
    : /^(|e?mail|message|sms?|text)$/.test(noun)
      ? ""
      : "|give";
  const verbs = pattern === SENDS ? SENDS + also : pattern;
  return isVague(pattern) && thing ? [verbs, thing] : [verbs];
}

export const sendsMessage = (name: string): boolean =>
  [SENDS, `${SENDS}|give`].includes(wordsThatAskFor(name, [])[0] ?? "");

export const isAskedFor = (name: string, tools: Iterable<string>, said: readonly string[]): boolean =>
  wordsThatAskFor(name, tools).every((words) =>
    said.some((text) => new RegExp(words).test(text.toLowerCase())),
  );

/** The thing that most of the tools are about. */
export function subjectOf(names: readonly string[]): string {
  const nouns = names
    .flatMap(ownWords)
    .filter((word) => word.length > 3 && !READS.has(word) && !WRITES.has(word));
  return commonestFirst(nouns)[0]?.[0] ?? "";
}

/** What the tool does, as an order: "cancel reservation". */
export function actionOf(name: string): string {
  const parts = ownWords(name);
  const verb = verbIn(parts);
  if (verb === undefined) return `use ${name}`;
  // In `check_and_grant_access`, only what follows the verb is its object.
  const at = parts.indexOf(verb);
  const own = /^(and|or)$/.test(parts[at - 1] ?? "") ? parts.slice(at) : parts;
  if (/^(and|or)$/.test(own[own.indexOf(verb) + 1] ?? "")) return own.join(" ");
  const rest = own.filter((word, index) => word !== verb && !(index === 0 && word === "process"));
  if (rest.length === 0) return verb;
  const isNew = /^(book|create|add|make|send|issue|schedule|place|post|file|submit)$/.test(verb);
  const article = !isNew
    ? "the "
    : /(s|money)$/.test(rest.join())
      ? ""
      : /^[aeio]/.test(rest.join())
        ? "an "
        : "a ";
  return `${verb} ${article}${rest.join(" ")}`;
}
