// Details that a label gives away: in a record, in a sentence, or in the question before.
import { isChosen, isRareWord, isStandIn } from "../../../core/secrets/named-values.js";
import { DAY } from "./days.js";
import { anyOf, captures, type Detail } from "./detail.js";
import { isShapedLikeName, mayBePerson, NAME, namesInField } from "./find-names.js";
import { POSTCODE, postcode, readAddress } from "./forms.js";
import { mentionsIn, type Sort, sortOf } from "./labels.js";
import type { Group } from "./layouts.js";

const opening = (source: string, flags = "u"): RegExp =>
  new RegExp(String.raw`^(?:${source})(?![A-Za-z\d]|[.,:-]\d)`, flags);
const FORMS: Partial<Record<Sort, RegExp>> = {
  phone: opening(String.raw`(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ ()./-]{0,3}\d){6,14}`),
  birth: new RegExp(`^${DAY}`, "i"),
  postcode: opening(String.raw`(?:${POSTCODE})(?=-\d{4}|\b)`, "i"),
  number: opening(
    String.raw`(?:[A-Z]{1,6}[-_/]){0,3}(?=(?:\D{0,6}\d){5})(?:[A-Z]{1,4} )?[A-Z\d]{1,34}(?:[ ._/-][A-Z]{0,4}\d[A-Z\d]{0,15}){0,8}(?:[ -][A-D])?`,
  ),
  pin: opening(
    String.raw`\d{3,4}[ -]\d{3,4}|\d(?: \d){3,7}|\d{3,10}|(?=[A-Z-]{0,12}\d)[A-Z\d]{3,12}(?:-[A-Z\d]{3,8}){0,4}`,
  ),
  answer: opening(NAME),
  name: opening(NAME),
};
const KINDS = {
  phone: "phones",
  birth: "birthDates",
  number: "numbers",
  pin: "numbers",
  answer: "names",
  name: "names",
} as const;
/** What a password is said to be. */
const STATE = /(?:ed|ing|ly|ble|ive|ent|ory|ary|al|en|ect|ure|ong|ort|lid|ess|ous|ate|own)$/;

function readPassword(text: string, mayBeWord: boolean): Detail[] {
  const [written = ""] = /^[^\s"`“”«»，。]{4,100}/.exec(text) ?? [];
  const value = written.replace(/[.,;:)'*]{1,4}$/, "");
  const isLast = written !== value || !/^ \p{L}/u.test(text.slice(written.length));
  const isWord = mayBeWord && isLast && /^[a-z]{8,}$/.test(value) && !STATE.test(value) && isRareWord(value);
  const isSecret = isChosen(value) || /^\d{4,}$/.test(value) || isWord;
  return isSecret && !isStandIn(value) && !/[([{<=/\\]|@.+\./.test(value) ? [{ kind: "keys", value }] : [];
}

/** The detail of that sort with which the text opens. */
function read(sort: Sort, text: string): Detail[] {
  if (sort === "password") return readPassword(text, false);
  const value = FORMS[sort]?.exec(sort === "postcode" ? text.replace(/(?<=^\d{5})-\d{4}/, "") : text)?.[0];
  if (value === undefined || (sort === "number" && !/\d/.test(value))) return [];
  if (sort === "postcode") return [postcode(value)];
  return [{ kind: KINDS[sort as keyof typeof KINDS], value }];
}

const LOGIN =
  /^(?!(?:en|dis)abled|success|allowed|locked|blocked|active|today|yesterday)@?\p{L}[\p{L}\d._-]{2,40}$/iu;
/** Not a sentence, a path or an email address. */
const ADDRESS = /^(?=.*[ \p{Lo}])(?=\d|.*[\p{Lu}\p{Lo}])(?!.*(?: \p{Ll}+){4} )(?:[^@=/]|\/\d){5,160}$/su;

function readField(sort: Sort, label: string, value: string): Detail[] {
  const name = (holds: boolean): Detail[] => (holds ? [{ kind: "names", value }] : []);
  const named = (): Detail[] =>
    namesInField(label, value).map((one) => ({ kind: "names", value: one, isGuess: true }));
  const isWords = /^[\p{L}\p{M} .,'’-]{2,60}$/u.test(value) && mayBePerson(value);
  if (sort === "person" || (sort === "name" && /[(<\d]/.test(value))) return named();
  if (sort === "name" || sort === "answer" || (sort === "login" && value.includes(" ")))
    return name(isShapedLikeName(value) || (isWords && sort !== "login" && value.split(" ").length <= 2));
  if (sort === "anyName") return name(isShapedLikeName(value));
  if (sort === "login")
    return LOGIN.test(value) && (value.length < 4 || isRareWord(value))
      ? [{ kind: "names", form: "login", value }]
      : [];
  if (sort === "street") return value.length <= 160 && ADDRESS.test(value) ? readAddress(value) : [];
  return read(
    sort,
    sort === "number" && /^[a-z\d-]+$|^[a-z]+_\d+$/i.test(value) ? value.toUpperCase() : value,
  );
}

const ONLY_PEOPLE_HAVE = new Set<Sort | undefined>(["email", "birth", "login", "pin", "number", "answer"]);
const PLACES_HAVE_TOO = new Set<Sort | undefined>(["phone", "street"]);
const OF_A_THING = /^(?:price|sku|rating|cuisine|quantity|version|license|opening)/i;
const OF_A_PLAN = /^(?:policy|insurance$|membership$)/i;
/** How many fields away from a name another may be and still describe the same thing. */
const NEAR = 6;

export function findInGroup({ title, pairs }: Group): Detail[] {
  const sorts = pairs.map(
    ([label]) =>
      sortOf(label) ??
      (/^(?:first|last|given|family|middle|full)$/i.test(label) ? sortOf(`${label} ${title}`) : undefined) ??
      (/^(?:number|value|home|work|primary)$/i.test(label)
        ? sortOf(`${title} ${label.replace(/primary/i, "")}`)
        : undefined),
  );
  // A bare `name` is as often a product's.
  const isOfPerson = (at: number): boolean => {
    const near = <Item>(list: readonly Item[]): Item[] => list.slice(Math.max(0, at - NEAR), at + NEAR + 1);
    if (
      sortOf(title) === "person" ||
      near(pairs).some(([label]) => /^(?:employee|patient|age$|gender)/i.test(label))
    )
      return true;
    if (near(pairs).some(([label]) => OF_A_THING.test(label))) return false;
    // A policy or a plan has a name of its own.
    const labels = near(pairs).map(([label]) => label);
    return near(sorts).some(
      (sort, nth) =>
        (ONLY_PEOPLE_HAVE.has(sort) && !OF_A_PLAN.test(labels[nth] ?? "")) || PLACES_HAVE_TOO.has(sort),
    );
  };
  return pairs.flatMap(([label, value], at) => {
    const sort = sorts[at];
    if (sort === undefined || (sort === "anyName" && !isOfPerson(at))) return [];
    // A journey also has `from` and `to`.
    if (
      /^(?:from|to|cc)$/i.test(label) &&
      !pairs.slice(0, 30).some(([other]) => /^(?:subject|body|text|message)$/i.test(other))
    )
      return [];
    return readField(sort, label, value.trim());
  });
}

const IS =
  anyOf(`is, was, to, at, on, as, now, still, should be, ist, war, lautet, am, unter, est, c'est, le, es, era, el, è, é, em, il, op,
  jest, это, number, no\\.?, nr\\.?, code`);
/** What may come between a label and its value: "PIN for the card is: ". */
const LINK = new RegExp(
  String.raw`^(?:(?: (?:for|of|on)(?: [\p{L}'’]{1,15}){1,3}(?= is| was))?(?:['’]s| ${IS}(?!\p{L})){0,3})[\s:：#*"'“«\x60(是为はが]{0,6}`,
  "iu",
);
const ACCOUNT = /\b(?:account|acct|konto|compte|cuenta)(?: is|:)? #?(\d{8,17})(?![\w-]|[.,]\d)/gi;
const CONTEXT = 160;

export function findInSentences(text: string): Detail[] {
  const stated = mentionsIn(text).flatMap(({ sort, end }) => {
    const after = text.slice(end, end + CONTEXT);
    const link = LINK.exec(after)?.[0] ?? "";
    const rest = after.slice(link.length);
    if (link === "" || link.includes("\n") || link.startsWith("(")) return [];
    if (sort === "password") return readPassword(rest, / (?:is|was) /.test(link));
    return (sort === "name" || sort === "answer") && !/\p{L}/u.test(link.replace(/ (?:to|on|at|as) /, ""))
      ? []
      : read(sort, rest);
  });
  return [...stated, ...captures(text, ACCOUNT).map((value): Detail => ({ kind: "numbers", value }))];
}

const SYMBOL = /[A-Za-z\d][!#$%&*@^+?][A-Za-z\d]|\d[!#$%&*@^+]$/;
const OFFERS = /(?:\b(?:is|was|it's|tried|typed|used?|to|ist|war|est|es|era):? ["'`]?|["'`])$/i;
const WHO =
  /\byour name\b|\bwho (?:am I|is (?:this|calling))|\b(?:Ihr Name|Ihren Namen|votre nom|su nombre|tu nombre|suo nome|seu nome|uw naam)\b/i;
const OF_SOMETHING_ELSE =
  /(?:order|id|ticket|booking|reservation|invoice|ref\w*|amount|[#$€£])(?: number)?(?: is)?\W{0,3}$/i;
const LONGEST_ANSWER = 300;

/** What a user gives when asked for it, and what looks like a password where passwords are the subject. */
export function findInTurn(question: string, turn: string): Detail[] {
  const asked = new Set(mentionsIn(question.slice(-LONGEST_ANSWER)).map(({ sort }) => sort));
  const words = [...turn.matchAll(/(?<![^\s"'`:,：，])[^\s"'`:,：，]/g)].map(({ index }) => ({
    lead: turn.slice(Math.max(0, index - 30), index),
    rest: turn.slice(index, index + CONTEXT),
  }));
  const isAboutPasswords = asked.has("password") || mentionsIn(turn).some(({ sort }) => sort === "password");
  const passwords = (isAboutPasswords ? words : []).flatMap(({ lead, rest }) =>
    readPassword(rest, false).filter(
      ({ value }) =>
        SYMBOL.test(value) ||
        (/[a-z]/.test(value) &&
          /[A-Z]/.test(value) &&
          (lead === "" || OFFERS.test(lead)) &&
          !OF_SOMETHING_ELSE.test(lead)),
    ),
  );
  if (turn.length > LONGEST_ANSWER) return passwords;
  const answer =
    turn
      .replace(/^(?:(?:sure|yes|ok|okay|it['’]s|it is|that['’]s|c['’]est|es|ja)[,.!]? ){1,3}/i, "")
      .split(/[,\n]|[.!]$/)[0] ?? "";
  const isName =
    (asked.has("answer") || asked.has("name") || WHO.test(question.slice(-LONGEST_ANSWER))) &&
    isShapedLikeName(answer);
  const isWord = asked.has("answer") && /^\p{L}{3,}$/u.test(answer);
  const given = (["phone", "birth", "postcode", "number", "pin"] as const)
    .filter((sort) => asked.has(sort))
    .flatMap((sort) =>
      words
        .flatMap(({ lead, rest }) =>
          OF_SOMETHING_ELSE.test(lead) || /\d\W{1,2}$/.test(lead.replace(/, $/, "x")) ? [] : read(sort, rest),
        )
        // A year, or a count, is no code.
        .filter(({ value }) => value === answer || !/^(?:\d{1,3}|(?:19|20)\d\d)$/.test(value)),
    );
  return [
    ...passwords,
    ...given,
    ...(isName || isWord ? [{ kind: "names", value: answer, isGuess: !isWord } as const] : []),
  ];
}
