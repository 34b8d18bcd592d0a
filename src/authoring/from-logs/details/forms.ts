// Details that their form gives away, in any language.
import { isIPv4, isIPv6 } from "node:net";
import { isCard, isChineseId, isIban, isSpanishId } from "./checksums.js";
import { anyOf, captures, type Detail } from "./detail.js";

export const EMAIL = /(?<![\w.+%-])[\w.+%-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,}/gi;
const ROLE_ADDRESS =
  /^(?:support|help|info|sales|admin|billing|no-?reply|git|security|contact|hello|office|team)@/i;

export const compact = (code: string): string => code.replace(/[^a-z\d]/gi, "").toUpperCase();
const whole = (...forms: RegExp[]): RegExp =>
  new RegExp(
    String.raw`(?<![\w+#$€£/-]|\d[.,])(?:${forms.map(({ source }) => source).join("|")})(?![\w-]|[.,:]\d)`,
    "g",
  );

const PHONE = whole(
  /\+[1-9]\d{0,2}[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d(?:[ .-]?\d){5,11}/,
  /(?:1[ .-])?(?:\d{3}-\d{3}-|\d{3}\.\d{3}\.)\d{4}/,
  /(?:8 )?\(\d{2,5}\) ?\d{3,5}[ .-]?\d\d[ -]?\d\d/,
  // Most countries' own numbers start with 0.
  /0[1-9](?:[ .]\d\d){4}/,
  /0(?:0[1-9]\d? )?[1-9]\d{0,3}(?: ?\/ ?|[ -])(?:\d{6,8}|\d{3,4}[ -]\d{3,4}|\d{3} \d\d \d\d)/,
  /07\d{9}|01[5-7]\d{8,9}/,
);
const NATIONAL_ID = whole(
  /\d{3}-\d\d-\d{4}/,
  /\d{3}\.\d{3}\.\d{3}-\d\d/,
  /[A-CEGHJ-PR-TW-Z]{2} \d\d \d\d \d\d [A-D]/,
  /[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]/,
  /[12] \d\d [01]\d \d[\dAB] \d{3} \d{3}(?: \d\d)?/,
);
const CHECKED = whole(/[2-6]\d{3}([ -]?)\d{4,6}\1\d{4,5}(?:\1\d{4})?/, /[\dXYZ]\d{7}-?[A-Z]/, /\d{17}[\dX]/);
const IBAN = /\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,3})?)\b/gi;
/** One with a typing error is still someone's. */
const LIKE_IBAN =
  /^(?:AT|BE|CH|DE|DK|ES|FI|FR|GB|IE|IT|NL|NO|PL|PT|SE|UK|US)\d\d(?:[A-Z]{4}\d{14}|\d{18,26})$/;
const IP =
  /(?<![\w.:-]|(?:version|ver|v|build|==)\W{0,4})(?:\d{1,3}(?:\.\d{1,3}){3}|[23][\da-f]{3}(?::[\da-f]{0,4}){2,7})(?!\w|\.\d)/gi;
/** Private and reserved ranges, and what is as likely a version or a public resolver. */
const NOBODYS_IP =
  /^(?:0|10|127|169\.254|172\.(?:1[6-9]|2\d|3[01])|192\.168|22[4-9]|2[3-5]\d)\.|^\d\d?\.\d\d?\.\d\.\d$|\.0$/;

const STREET_AFTER =
  anyOf(`Street, St, Avenue, Ave, Road, Rd, Lane, Ln, Drive, Dr, Boulevard, Blvd, Way, Court, Ct, Place,
  Terrace, Close, Square, Parkway, Crescent, Gardens, Grove, Mews, Circle, Highway, Trail`);
const STREET_BEFORE =
  anyOf(`[Rr]ue, [Aa]venue, [Bb]oulevard, [Cc]hemin, [Aa]llée, [Ii]mpasse, [Cc]alle, Avenida, Paseo, Plaza, Rua,
  Via, Viale, Piazza, Corso, ul, ул`);
export const STREET_ENDING = anyOf(
  "stra(?:ß|ss)e, str, weg, allee, platz, gasse, damm, straat, laan, gracht, plein, gatan, vägen, vej",
);
const PARTICLE = "(?:de|des|du|del|della|di|da|do|das|dos|la|las|los)";
/** The words that every address has. */
export const STREET_WORD = new RegExp(
  `^(?:${STREET_AFTER}|${STREET_BEFORE}|${PARTICLE}|${STREET_ENDING}|suite|apt|flat|unit)$`,
  "i",
);
const WORD = String.raw`\p{Lu}[\p{L}'’-]{1,30}`;
const HOUSE = String.raw`\d{1,5}[A-Za-z]?`;
const ROMANCE = String.raw`${STREET_BEFORE}\.? (?:${PARTICLE} ){0,2}${WORD}(?: ${WORD}){0,2}`;
const STREET = new RegExp(
  String.raw`(?<![\p{L}\d])(?:${HOUSE} (?:[NSEW]\.? )?(?:(?:${WORD}|\d{1,3}(?:st|nd|rd|th)) ){1,3}${STREET_AFTER}|${HOUSE},? ${ROMANCE}|${ROMANCE},? ${HOUSE}|${WORD}(?:${STREET_ENDING}| Stra(?:ß|ss)e| Str| Allee| Weg)\.? ${HOUSE})(?![\p{L}\d])`,
  "gu",
);
export const POSTCODE = String.raw`[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2}|\d{5}-\d{3}|\d{3}-\d{4}|\d\d-\d{3}|\d{4,6}`;
const POSTCODE_WITHIN = new RegExp(String.raw`(?<![\w-]|(?:Suite|Apt|Unit|Box)\.? )(${POSTCODE})(?!\w)`, "g");
const POSTCODE_AFTER_STREET = new RegExp(
  String.raw`^(?:[,\n] ?[\p{L}][\p{L}\d. ]{1,25}){0,3}?(?:[,\n] ?|(?<=\p{Lu}\p{L}{1,25}) )(${POSTCODE})(?![\w-])`,
  "u",
);
const POSTCODE_ALONE =
  /\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b(?<![GMT]B)|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|(?<=[a-z], [A-Z]{2},? )\d{5}\b/g;

export const postcode = (value: string): Detail => ({ kind: "addresses", form: "postcode", value });

/** The street and the postcode in what is known to be an address. */
export function readAddress(address: string): Detail[] {
  const parts = address.split(/[,\n]/).map((part) => part.trim());
  const isStreet = (part: string): boolean =>
    /\d/.test(part) &&
    /\p{L}{3}/u.test(part) &&
    !/^(?:suite|apt|apartment|flat|unit|floor)\b\W*\w+$/i.test(part);
  const street = address.match(STREET)?.[0] ?? parts.find(isStreet);
  if (street === undefined) return [];
  const rest = address.slice(address.indexOf(street) + street.length);
  return [{ kind: "addresses", value: street }, ...captures(rest, POSTCODE_WITHIN).map(postcode)];
}

/** The word after an IBAN may look like one more of its groups. */
function readIban(written: string): string[] {
  const groups = written.split(" ");
  const found = groups
    .map((_, cut) => groups.slice(0, groups.length - cut).join(" "))
    .find((one) => isIban(compact(one)));
  if (found) return /^[a-f\d]+$/.test(found) && found.length > 24 ? [] : [found];
  return LIKE_IBAN.test(compact(written)) ? [written] : [];
}

export function findByForm(text: string): Detail[] {
  const all = (kind: Detail["kind"], values: string[]): Detail[] => values.map((value) => ({ kind, value }));
  const matches = (pattern: RegExp): string[] => text.match(pattern) ?? [];
  const emails = all(
    "emails",
    text.includes("@") ? matches(EMAIL).filter((one) => !ROLE_ADDRESS.test(one)) : [],
  );
  if (!/\d/.test(text)) return emails;
  return [
    ...emails,
    ...all(
      "phones",
      matches(PHONE).filter((one) => compact(one).length >= 9 && !/^\+\d+\.\d+$/.test(one)),
    ),
    ...all("numbers", matches(NATIONAL_ID)),
    ...all(
      "numbers",
      matches(CHECKED).filter((one) => [isCard, isSpanishId, isChineseId].some((is) => is(compact(one)))),
    ),
    ...all("numbers", matches(IBAN).flatMap(readIban)),
    ...matches(IP)
      .filter((one) => (isIPv4(one) ? !NOBODYS_IP.test(one) : isIPv6(one)))
      .map((value): Detail => ({ kind: "numbers", form: "ip", value })),
    ...matches(POSTCODE_ALONE).map(postcode),
    ...[...text.matchAll(STREET)].flatMap(({ 0: value, index }): Detail[] => {
      const code = POSTCODE_AFTER_STREET.exec(
        text.slice(index + value.length, index + value.length + 90),
      )?.[1];
      return [{ kind: "addresses", value }, ...(code ? [postcode(code)] : [])];
    }),
  ];
}
