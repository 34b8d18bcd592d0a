// Many tools report a failure in an ordinary answer.

import { isRecord, textsIn } from "../../core/input/plain-data.js";
import { separateWords } from "../../core/input/spelling.js";

type Field = [name: string, value: unknown];

const fieldsIn = (record: object): Field[] =>
  Object.entries(record).map(([key, value]) => [separateWords(key), value]);

const isErrorStatus = (value: unknown): boolean =>
  typeof value !== "object" && /^[45]\d\d$/.test(String(value));
const isNo = (value: unknown): boolean =>
  value === false || (typeof value === "string" && /^(false|no)$/i.test(value));
/** Unlike `[]`, `0` and "none", which say that there was no error. */
const holdsError = (value: unknown): boolean =>
  value === true ||
  textsIn(value).some((text) => !/^(0*|none|null|false|ok|success|no errors?)$/i.test(text));

const PASSED =
  /\b(ok|success|successful|succeeded|verified|valid|validated|match|matche[sd]|correct|passed|authenticated|authori[sz]ed|allowed|permitted|approved|granted|confirmed|eligible|found|exists)$/;
/** These say that the call worked, but not that a check passed. */
const WORKED = /^(is )?(ok|success|successful|succeeded)$/;
const EXIT_CODE = /^(exit|return) ?code$|^exit status$/;
const STOPPED = /^(is )?(failed|denied|rejected|declined|invalid|mismatch|locked|blocked|expired|timed out)$/;
const isPlainPass = (name: string): boolean => PASSED.exec(name.replace(/^is /, ""))?.index === 0;

const ERROR_OPENING =
  /^\s*(error( \d{3})?:|HTTP\S{0,4} [45]\d\d\b|[45]\d\d:? (bad|unauthori[sz]ed|forbidden|not found|too many|internal server|service unavailable)\b)/i;

/** The answer says in so many words that the call failed. */
export function statesError(result: unknown): boolean {
  if (typeof result === "string") return ERROR_OPENING.test(result);
  if (!isRecord(result)) return false;
  const fields = fieldsIn(result);
  // An error beside a result may be about a part of it, and one in a stored record about an earlier event.
  const hasResult = fields.some(([name, value]) =>
    /^(data|result|id)$/.test(name) ? textsIn(value).length > 0 : isPlainPass(name) && value === true,
  );
  return fields.some(([name, value]) => {
    if (/^is ?error$/.test(name)) return value === true;
    if (WORKED.test(name)) return value === false;
    if (EXIT_CODE.test(name)) return /^-?[1-9]\d*$/.test(textsIn(value).join());
    if (/^(http )?status( ?code)?$/.test(name))
      return isErrorStatus(value) || (value === "error" && !hasResult);
    return /^errors?$/.test(name) && !hasResult && typeof value !== "number" && holdsError(value);
  });
}

const FAILURE =
  /\b(errors?|exception|fail(ed|ures?)?|denied|rejected|refused|declined|un(authori[sz]ed|authenticated|verified|successful|recogni[sz]ed|able|available)|forbidden|invalid|incorrect|wrong|mismatch(ed)?|expired|locked|blocked|too many|timed? ?out|cannot|could not|(can|couldn)['’]t|no (such|match\w*))\b|(\bnot|n['’]t) (be |been )?(found|match|verif|valid|correct|recogni|authori|authenticat|allowed|permitted|approved|confirm|eligible|exist|pass|succe)|\b(ok|success|verified|valid)\W{1,4}false\b|^\W*(no|false|deny)\W*$/;
const NO_FAILURE = /\b(no|0|without) (errors?|failures?|failed)\b|\bnot (locked|blocked|expired)\b/g;
const CRASH = /^\s*(Traceback \(most recent call last\)|[\w.]{0,60}(Error|Exception):)/;
// A longer text is a document, which may speak of anything.
const LONGEST_MESSAGE = 200;
const DEEPEST = 4;

/** The answer reads like a failure, though it may be none. */
export function suggestsError(result: unknown, depth = 0): boolean {
  if (result === false || statesError(result)) return true;
  if (typeof result === "string")
    return (
      CRASH.test(result) ||
      (result.length <= LONGEST_MESSAGE && FAILURE.test(separateWords(result).replace(NO_FAILURE, "")))
    );
  if (depth === DEEPEST) return false;
  const inner = (value: unknown): boolean => suggestsError(value, depth + 1);
  if (Array.isArray(result)) return result.length === 1 && inner(result[0]);
  if (!isRecord(result)) return false;
  const fields = fieldsIn(result);
  // Most fields of a stored record, such as a customer's `email_verified`, say nothing of this call.
  const isAboutMore = fields.some(
    ([name, value]) =>
      /^(id|email|(first |full )?name)$/.test(name) ||
      (fields.length > 2 && /^(email|phone) verified$/.test(name)) ||
      (EXIT_CODE.test(name) && value === 0) ||
      (isPlainPass(name) && !WORKED.test(name) && value === true),
  );
  return fields.some(([name, value]) => {
    if (/^(err|errors?|exception|error ?(code|message|msg))$/.test(name)) return holdsError(value);
    if (/^(status|result|message|data|outcome|decision|verdict)$/.test(name)) return inner(value);
    if (isPlainPass(name)) return isNo(value) || (value === 0 && !/^(found|matches)$/.test(name));
    if (isAboutMore) return false;
    if (PASSED.test(name)) return isNo(value);
    if (STOPPED.test(name)) return holdsError(value);
    if (name === "code" && isErrorStatus(value)) return true;
    const isWording =
      /\b(status|result|message|msg|details?|reason|state|code|title|text|body|response|output|stdout|stderr)$/;
    return (isRecord(value) || isWording.test(name)) && inner(value);
  });
}
