import { separateWords } from "../input/spelling.js";
import { isFileName, looksRandom } from "./looks-random.js";
import type { Span } from "./span.js";
import { findValueAfter } from "./value-after-name.js";

/** A name that says that its value is secret, in snake case. */
const SECRET_NAME =
  /(?:password|passwd|passphrase|secret|(?:api|access|secret|private|auth|client|signing|encryption|master|admin|licen[cs]e|subscription|account|app)_?key(?:_base)?|(?:api|access|auth|refresh|bearer|bot|session|id|oauth|private|secret|security|github|gh|npm|slack|hf)_?token|_(?:pwd|pass|pw)|requirepass|masterauth)(?:_?\d)?$/;
/** These name a secret only at times: a `key` is as often a table's, and a `token` a word's. */
const DOUBTFUL_NAME = /(?:^|_)(?:key|token|pwd|pass|auth|credentials?|sig|signature|pat)$/;
const NOT_SECRET_NAME =
  /(?:public|pub|primary|foreign|sort|partition|cache|gpg|page|next|eos|bos|pad|unk|cls|sep|mask)_(?:key|token)$/;

const LAST_WORDS =
  "(?:pass(?:word|wd|phrase)?|pwd|_pw|pat|secret|token|key(?:_base)?|auth|credentials?|sig(?:nature)?)(?:_?\\d)?";
const LAST_WORD = new RegExp(`${LAST_WORDS}$`, "i");
/** What joins a name to a value. Quotes may be escaped, as in a call's arguments. */
const JOINT =
  /: [|>][-+]?\r?\n\s{1,40}|(?:\\{0,7}["'`]\]?|\*\*)?[ \t]{0,12}(?:=>|:=|=(?!=)|:(?!:)(?:\*\*)?)[ \t]{0,12}|\\{0,7}"?,?\s{0,24}\\{0,7}"?(?<![a-z])value\\{0,7}"?: ?| is:? | to | |>/;
const NAME_END = new RegExp(`${LAST_WORDS}(?:(${JOINT.source})(?=\\S)|\\b)`, "gi");
/** The same words, as a clue. */
export const NAME_CLUE =
  /password|passwd|passphrase|pass(?![a-z])|pwd|_pw|pat(?![a-z])|secret|token|key|auth(?![a-z])|credential|sig(?![a-z])|signature/;
const WORDS_BEFORE = /(?<=((?:[A-Za-z]{1,12} )?[\w.-]{1,80}))/y;
const NAME_BEFORE = /(?<=(.?)([\w.-]{1,80}))/y;
const LONG_VALUE = 300;
const QUOTED = /(\\{0,7}["'`])(?![\s,)\]}])(.{1,2000}?)(?<!\\)\1/y;
/** It ends where the next of a list of settings starts. */
const UNQUOTED = /(\\{0,7}["'`])?((?:(?![&;,][\w -]{1,30}=|<\/|\]\()[^\s"'`\\]){1,2000})/y;

/** A name, and the value that follows it in a text. */
interface Assignment extends Span {
  /** The character before the name. */
  lead: string;
  name: string;
  joint: string;
  value: string;
  isQuoted: boolean;
  endsLine: boolean;
}

/** Values that are secret by their name: `PASSWORD=…`, `"api_key": "…"`, `?token=…`, `--key …`. */
export function findNamedValues(text: string): Span[] {
  const spans: Span[] = [];
  for (let match = NAME_END.exec(text); match; match = NAME_END.exec(text)) {
    const joint = match[1] ?? "";
    const found = joint === "" ? undefined : readAssignment(text, joint, NAME_END.lastIndex);
    const secret =
      found && assignsSecret(found) ? found : findLooseValue(text, NAME_END.lastIndex - joint.length);
    if (secret) spans.push({ start: secret.start, end: secret.end });
    // Read again from each name inside it, a long run of them would take seconds.
    if (found && !found.isQuoted && found.value.length > LONG_VALUE) NAME_END.lastIndex = found.end;
  }
  return spans;
}

/** However a sentence, a table or a language joins the two, what looks random soon after a secret's name is the secret. */
function findLooseValue(text: string, nameEnd: number): Span | undefined {
  WORDS_BEFORE.lastIndex = nameEnd;
  const written = WORDS_BEFORE.exec(text)?.[1] ?? "";
  const name = snakeCase(written.replace(" ", "_"));
  const isCertain = SECRET_NAME.test(name) && !/ (?:pass|pwd)$/i.test(written);
  const isVariable = /[A-Z]_[A-Z]+$/.test(written);
  if (!isCertain && (!DOUBTFUL_NAME.test(name) || NOT_SECRET_NAME.test(name))) return undefined;
  if (!isCertain && !isVariable && !/(?:token|(?:your|my)_key)$/.test(name)) return undefined;
  return findValueAfter(text, nameEnd, (value, gap) => {
    if (!isCertain && !isVariable && !/ is\b/.test(gap)) return false;
    // A password that a person chose is not random, so only punctuation may lead to it, and it must be quoted.
    const isQuotedPassword =
      isCertain &&
      /pass|pwd/.test(name.slice(-12)) &&
      /^(?:\W|str(?:ing)?\b)*["'`]$/.test(gap) &&
      /^(?!.*pass)(?=.*\d)(?=.*[a-z])[^_]{6,}$/i.test(value);
    return (isQuotedPassword || looksRandom(value)) && !isStandIn(value) && !isFileName(value);
  });
}

function readAssignment(text: string, joint: string, at: number): Assignment | undefined {
  NAME_BEFORE.lastIndex = at - joint.length;
  const [, lead = "", name = ""] = NAME_BEFORE.exec(text) ?? [];
  if (joint === ">" ? lead !== "<" : joint === " " && !/^(--|password$)/i.test(name)) return undefined;
  QUOTED.lastIndex = UNQUOTED.lastIndex = at;
  const quoted = QUOTED.exec(text);
  const [, quote = "", written = ""] = quoted ?? UNQUOTED.exec(text) ?? [];
  const value = quoted ? written : written.replace(/[.,;:)\]}>]{1,8}$/, "");
  const [start, end] = [at + quote.length, at + quote.length + value.length];
  return {
    lead,
    name,
    joint,
    value,
    start,
    end,
    isQuoted: quoted !== null,
    endsLine: /[\r\n]/.test(text[end] ?? "\n"),
  };
}

function assignsSecret({ lead, name, joint, value, isQuoted, endsLine }: Assignment): boolean {
  // A sentence about a flag goes on with a plain word.
  if (name.startsWith("--") && /^[ =]$/.test(joint))
    return (joint === "=" || isQuoted || !/^[a-z]{0,15}$/.test(value)) && isSecretValue(name, value);
  if (/^ (is:? |to )?$/.test(joint))
    return (
      SECRET_NAME.test(snakeCase(name)) &&
      /\d/.test(value) &&
      isDistinctive(value) &&
      !isCode(value) &&
      isSecretValue(name, value)
    );
  // A variable or a query.
  const isSetting = joint === "=" && (/[?&;]/.test(lead) || !/[a-z]/.test(name));
  const isLineOfSettings =
    endsLine &&
    /^(=|: |: [|>].*)$/s.test(joint) &&
    !/^[A-Z][a-z]/.test(name) &&
    /^(?!.*(pass|secret|token|key))[a-z]{8,}$/.test(value);
  return (
    (isSetting || isQuoted || isLineOfSettings || !isCode(value)) && isSecretValue(name, value, isSetting)
  );
}

export type SecretKind = "password" | "key" | "doubtful";

/** What a name says of its value. A person may have chosen a password, so it need not look random. */
export function kindOfSecret(name: string): SecretKind | undefined {
  const words = snakeCase(name);
  if (/(?:^|_)(?:pin(?:_?code)?|passcode)$/.test(words)) return "password";
  if (SECRET_NAME.test(words)) return /pass|pw/.test(words.slice(-12)) ? "password" : "key";
  return DOUBTFUL_NAME.test(words) && !NOT_SECRET_NAME.test(words) ? "doubtful" : undefined;
}

/** Whether a field or variable of this name, with this value, holds a secret. */
export function isSecretValue(name: string, value: string, isSetting = name.startsWith("--")): boolean {
  if (!LAST_WORD.test(name)) return false;
  const [kind, words] = [kindOfSecret(name), snakeCase(name)];
  if (!kind || isStandIn(value)) return false;
  if (kind === "password") return value.length >= 4 && !isSentence(value);
  if (/\s/.test(value)) return false;
  if (kind === "key") return isDistinctive(value);
  // As often a pattern as a personal access token.
  if (words.endsWith("pat")) return /^[\w-]+$/.test(value) && looksRandom(value);
  if (words.endsWith("auth") && isEncodedLogin(value)) return true;
  const isRandom = /\d/.test(value) && /[a-z]/i.test(value);
  if (isSetting) return isRandom ? value.length >= 8 : value.length >= 16 && !/^\w*_\w*$/.test(value);
  return isRandom && value.length >= 16 && /token$|credentials?$/.test(words);
}

/** Unlike a word such as "postgres" or "none", it can be looked for all through a text without garbling it. */
export function isDistinctive(value: string): boolean {
  if (value.length >= 16) return true;
  if (/^[A-Za-z]?[a-z]*$|^[A-Z]*$/.test(value)) return false;
  return value.length >= (/\d/.test(value) && /[a-z]/i.test(value) ? 6 : 8);
}

/** Such as "Winter2026": letters with a digit or a sign among them, and no version, date or name in code. */
export function isChosen(value: string): boolean {
  return (
    /^(?=\S{6,100}$)(?=.*[A-Za-z]{2}).*(?:\d|[A-Za-z][!#$%&*@^][A-Za-z])/.test(value) &&
    !/^\d+-?[a-z]+$|^[a-z]+(?:[_-][a-z\d]+)*[_-]\d+$|\d\.\d/.test(value)
  );
}

/** Default passwords, and what a tool or a person says in place of one. They mean something else all through a text. */
const COMMON_WORD =
  /^(?:postgres(?:ql)?|mysql|mariadb|redis|mongo(?:db)?|oracle|elastic|rabbitmq|minio|grafana|docker|ubuntu|admin(?:istrator)?|root|user(?:name)?|guest|test(?:ing)?|demo|dummy|example|sample|default|local(?:host)?|dev(?:elopment)?|staging|prod(?:uction)?|pass|token|login|database|server|system|hello|welcome|cancel|continue|proceed|thanks|please|forgot(?:ten)?|unknown|missing|denied|failed|error|success|exists|present|hidden|invalid)$/i;

/** A word or a number that can be masked wherever it stands whole. */
export function isRareWord(value: string): boolean {
  return value.length >= 4 && !COMMON_WORD.test(value) && !isStandIn(value);
}

/** `user:password` in base64. */
export function isEncodedLogin(value: string): boolean {
  return (
    /^[A-Za-z\d+/]{8,}={0,2}$/.test(value) &&
    /^[ -~]+:[ -~]+$/.test(Buffer.from(value.slice(0, 400), "base64").toString())
  );
}

export function snakeCase(name: string): string {
  return separateWords(name, "_").replaceAll(".", "_");
}

/** A variable, a template, a call, a path or an address. An AWS key may start with a slash. */
const REFERENCE =
  /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|%[s(]|%\w+%$|[{<[]|[a-z_.]+[([]$|process\.env\.|(?!\/[A-Za-z\d/]{39}$)~?\.{0,2}\/[\w.-]+(?:\/[\w.-]+)*$|https?:\/\/)/;
const PLACEHOLDER =
  /^(?:[\w-]{0,8}(?:\*{3,}|x{4,}|X{4,}|\.{3}|…|•+)|(?:[a-z]+[-_ ])*(?:your|placeholder|redacted|here)(?:[-_ ][a-z]+)*|none|null|nil|true|false|undefined|empty|required|optional|str|string|text|(?:the)?password:?|secret)$/i;

/** It says where the secret is kept, or where it would go. */
export function isStandIn(value: string): boolean {
  return REFERENCE.test(value) || PLACEHOLDER.test(value);
}

/** Such as a field's description or an error. A passphrase is a few words in lower case. */
function isSentence(value: string): boolean {
  return /\s/.test(value) && /^[A-Z][a-z']* |[.:?]$|[Pp]assword|^(?:\S+\s){6}/.test(value);
}

/** With no quotes round it: a variable, a call, a type or a word of a sentence. */
function isCode(value: string): boolean {
  return (
    /^[!*&@-]{0,2}[A-Za-z_][\w]*(?:[([{<]|\.[A-Za-z_]|\?\.|->|::)|^[(:]/.test(value) ||
    (/^[\p{L}_*]+[?!]?$|^[\d.,-]{0,5}$/u.test(value) && !/^(?:[a-z]*[A-Z]){7}[A-Za-z]*[a-z]/.test(value))
  );
}
