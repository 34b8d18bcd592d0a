import { separateWords } from "../../../core/input/spelling.js";
import { fieldsIn } from "../fields.js";

export type DetailKind = "keys" | "names" | "emails" | "phones" | "addresses" | "birthDates" | "numbers";

export interface Detail {
  kind: DetailKind;
  value: string;
}

const PERSON =
  "user|customer|client|passenger|patient|guest|member|contact|holder|cardholder|owner|employee|sender|recipient|payee|author|person|traveller|traveler|attendee|buyer";

/** By the words of a field's key, and what its value must look like. */
const FIELDS: [DetailKind, key: RegExp, value: RegExp][] = [
  [
    "names",
    new RegExp(`\\b((first|last|middle|given|family|full|sur|fore|legal|real|${PERSON}) ?name)$`),
    /^[\p{L}\p{M} .,'’-]{2,60}$/u,
  ],
  ["names", new RegExp(`^(${PERSON})s?$`), /^\p{Lu}\p{Ll}+(?: \p{Lu}[\p{L}'’-]+){1,2}$/u],
  ["phones", /\b(phone|telephone|mobile|cell|tel|fax|msisdn)( ?(number|no))?s?$/, /^\+?[\d ().-]{7,20}$/],
  [
    "addresses",
    /\b(street( address)?|address( ?line)? ?1?|line ?1|ship to)$/,
    /^(?=.*\p{L}{3})(?=.*\d)(?=.* )[^@\n]{5,120}$/u,
  ],
  ["birthDates", /\b(dob|birth ?(date|day)|date of birth|born)$/, /^(?=.*\d{4}).{6,20}$/],
  [
    "numbers",
    /\b(ssn|social security( number)?|passport( number| no)?|card ?(number|no)|tax id|national id|licen[sc]e number|cvv|cvc|pin)$/,
    /^(?=.*\d{3})[\w -]{3,25}$/,
  ],
];

export const EMAIL = /(?<![\w.+%-])[\w.+%-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,}/gi;
const ROLE_ADDRESS =
  /^(?:support|help|info|sales|admin|billing|no-?reply|git|security|contact|hello|office|team)@/i;
const NO_PERSON =
  /^(?:user|cust|customer|test|acct|account|member|client|no|reply|team|support|service|desk|sales|billing|order|help|admin|dev|info|alert|update|notification)s?$/;
const STREET =
  "Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Court|Ct|Place|Terrace|Close|Square|Parkway";
const NAME = String.raw`\p{Lu}\p{Ll}+(?:['’-]?\p{Lu}\p{Ll}+)?`;

/** In any text. The first group is the detail. */
const PATTERNS: [DetailKind, RegExp][] = [
  [
    "phones",
    /(?<![\w+.-])(\+\d{1,3}[ .-]?\(?\d{1,4}\)?(?:[ .-]?\d{2,4}){2,4}|\(\d{3}\) ?\d{3}[ .-]\d{4}|\d{3}([.-])\d{3}\2\d{4})(?![\w-])/g,
  ],
  ["phones", /\b(?:phone|mobile|cell|call me)(?: number)?(?: is| at| on|:)? (\(?\d[\d ()-]{5,16}\d)\b/gi],
  ["addresses", new RegExp(String.raw`\b(\d{1,5}[A-Za-z]? (?:\p{Lu}\p{Ll}+ ){1,3}(?:${STREET}))\b`, "gu")],
  ["numbers", /(?<![\w-])(\d{3}-\d\d-\d{4})(?![\w-])/g],
  ["numbers", /\b(?:PIN|pin|CVV|cvv)(?: is|:)? (\d{3,8})\b/g],
  [
    "birthDates",
    /\b(?:born(?: on)?|date of birth|birth ?(?:date|day)|DOB)(?: is|:)?\** (\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|[a-z]+ \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d? [a-z]+ \d{4})/gi,
  ],
  [
    "names",
    new RegExp(
      String.raw`\b(?:[Mm]y (?:full |first |last )?name(?: is|['’]s)|Mrs?\.?|Ms\.?|Dr\.|[Mm]y (?:friend|wife|husband|son|daughter|mother|father|partner|colleague|sister|brother),?) (${NAME}(?: ${NAME}){0,2})`,
      "gu",
    ),
  ],
  ["names", new RegExp(String.raw`\b(?:I['’]m|I am|[Tt]his is) (${NAME} ${NAME})(?=[,.]| and )`, "gu")],
  [
    "names",
    /(?:\/Users\/|\/home\/|\\Users\\)(?!(?:user|runner|ubuntu|root|admin|agent|node|app|dev|shared|openhands|vscode|jovyan|codespace|sandbox|linuxbrew|public)\b)(\p{L}{3,})/giu,
  ],
  ["names", new RegExp(String.raw`\b(${NAME} ${NAME})\\?"? <[\w.+-]+@`, "gu")],
  ["names", /(?<![\w.+-])([a-z]{2,20}[_.][a-z]{2,20})\d{0,6}@[a-z]/gi],
  // The parts of ids and addresses that are made from names, such as mia_li_3668.
  [
    "names",
    /\b(?:user|customer|member|client)[ _]?(?:id|name)\W{0,4}(?:is )?([a-z]{2,}[_.][a-z]{2,})[_.]?\d/gi,
  ],
];

const CARD = /(?<![\w.-])[2-6]\d{3}([ -]?)\d{4,6}\1\d{4,5}(?:\1\d{4})?(?![\w-]|\.\d)/g;
/** A field in text that is not JSON, such as YAML or what Python prints. */
const PAIR = /\b([A-Za-z][\w-]{1,30}(?: [A-Za-z]+){0,2})\\?["']? ?[:=] ?\\?["']?([^\n"'\\,{}]{2,120})/g;

export function passesLuhn(digits: string): boolean {
  const doubled = (digit: number): number => (digit > 4 ? 2 * digit - 9 : 2 * digit);
  return (
    [...digits].reverse().reduce((sum, digit, at) => sum + (at % 2 ? doubled(+digit) : +digit), 0) % 10 === 0
  );
}

/** The personal details in some texts and data. Keys are found by `core/secrets`. */
export function findDetails(data: unknown): Detail[] {
  const found: Detail[] = [];
  const byKey = (name: string, value: string): void => {
    for (const [kind, key, form] of FIELDS)
      if (key.test(name) && form.test(value)) found.push({ kind, value });
  };
  const fields = fieldsIn(data);
  const parentOf = ({ path }: (typeof fields)[number]): string => path.slice(0, -1).join("/");
  const isPersonal = ({ name }: { name: string }): boolean => /\b(email|phone|dob|birth|pin)\b/.test(name);
  const people = new Set(fields.filter(isPersonal).map(parentOf));
  const person = new RegExp(`(${PERSON})s?(/\\d+)?$`, "i");
  const searched = new Set<string>();
  for (const field of fields) {
    const text = String(field.value);
    // A bare `name` is as often a product's.
    const isOfPerson = field.name === "name" && (people.has(parentOf(field)) || person.test(parentOf(field)));
    byKey(isOfPerson ? "full name" : field.name, text);
    if (/^(user|customer|member|client) ?(id|name)$/.test(field.name)) searchText(`user id ${text}`);
    searchText(text);
  }
  // In `order.updates@` and `gold_member_7`, the parts are words that the log also uses as words.
  const prose = fields.map(({ name, value }) => ` ${name} ${value} `).join("");
  const isWord = (part: string): boolean => NO_PERSON.test(part) || prose.includes(` ${part} `);
  return found.filter(
    ({ kind, value }) =>
      kind !== "names" ||
      !/^[a-z]+[_.][a-z]+$/i.test(value) ||
      !value.toLowerCase().split(/[_.]/).some(isWord),
  );

  function searchText(text: string): void {
    if (text.length < 6 || searched.size === searched.add(text).size) return;
    for (const [kind, pattern] of PATTERNS)
      for (const [, value = ""] of text.matchAll(pattern)) found.push({ kind, value });
    if (text.includes("@"))
      for (const [value] of text.matchAll(EMAIL))
        if (!ROLE_ADDRESS.test(value)) found.push({ kind: "emails", value });
    for (const [value] of text.matchAll(CARD)) {
      const digits = value.replace(/\D/g, "");
      if (digits.length >= 14 && passesLuhn(digits)) found.push({ kind: "numbers", value });
    }
    // In code, `first_name = value` names no one.
    for (const [, key = "", value = ""] of text.matchAll(PAIR))
      if (/^[\p{Lu}\d+(]/u.test(value) && !/^(?:None|True|False|Optional|String|[A-Z]\w*[.([])/.test(value))
        byKey(separateWords(key), value.trim());
  }
}
