import { isRecord, own } from "../../../../../core/input/plain-data.js";
import { separateWords } from "../../../../../core/input/spelling.js";
import { looseKey } from "../call-keys.js";
import type { Args } from "../json-schema.js";
import type { Answered } from "../recording.js";
import type { Purpose } from "../tool-purpose.js";
import { isHandle, isId, isPersonal, isSameValue, recordsIn } from "./fields.js";

const SECRET =
  /\b(pass ?(word|code|phrase)|pwd|pin|otp|totp|mfa|2fa|cvv|cvc|ssn|secret|(security|secret) answer|(access|auth|api|session|verification|security|confirmation|approval|sms|one time) (code|token|key))\b|^token$/;
const VERDICT =
  /\b(verified|valid|validated|authenticated|authori[sz]ed|match|matche[sd]|correct|allowed|approved|granted)$/;
const PERSON =
  /\b(user|customer|account|member|client|person|patient|profile|guest|subscriber|employee|caller)\b/;
const ENTRY = /\b(identity|identify|auth\w*|log ?in|sign ?in|unlock|credentials?|code|pin|password)\b/;
const LETS_IN =
  /\b(verified|authenticated|(identity|access|pin|code|password|details) (is |are |was )?(confirmed|granted|correct|accepted|match))/i;
const WORKED = /^(is )?(ok|success|successful)$/;

const isSecret = (name: string): boolean => SECRET.test(separateWords(name));
const isVerdict = (name: string): boolean =>
  VERDICT.exec(separateWords(name).replace(/^is /, ""))?.index === 0;

function isVerdictAnswer(data: unknown, { acts }: Purpose): boolean {
  if (isRecord(data)) return Object.keys(data).length <= 4 && Object.keys(data).some(isVerdict);
  if (acts || typeof data === "object") return false;
  return (
    /^(true|false|yes|no)$/i.test(String(data)) || (String(data).length < 200 && LETS_IN.test(String(data)))
  );
}

/** What a call puts to the test. */
export interface Check {
  /** The arguments that must be right. */
  proof: string[];
  /**
   * A test of `identity`, or of the `validity` of something else, does nothing more. A `guarded` tool does its work
   * for the right secret. A `look-up` finds a person, so the details of anyone in the recording are right.
   */
  kind: "identity" | "validity" | "guarded" | "look-up";
}

/** Undefined for a call whose success says nothing of who makes it. */
export function findCheck(
  tool: string,
  purpose: Purpose,
  args: Args,
  recorded: readonly Pick<Answered, "args" | "data">[],
): Check | undefined {
  const names = [...new Set([args, ...recorded.map((call) => call.args)].flatMap(Object.keys))];
  const answers = recorded.map(({ data }) => data);
  const words = separateWords(tool);
  const isOfPerson = PERSON.test(words) || names.some((name) => isSecret(name) || isPersonal(name));
  if (purpose.checks || answers.some((data) => isVerdictAnswer(data, purpose))) {
    const isNote = (name: string): boolean => /\b(reason|note|comment|purpose)s?$/.test(separateWords(name));
    const proof = names.filter((name) => !isNote(name));
    return { proof, kind: isOfPerson || ENTRY.test(words) ? "identity" : "validity" };
  }
  // A new password is set, and not tested.
  const isSetting = /\b(set|reset|change|update|create|register)\b/.test(words);
  const isSet = (name: string): boolean =>
    /^new\b/.test(separateWords(name)) ||
    (isSetting && words.includes(separateWords(name)) && !names.some((other) => /^new/i.test(other)));
  const secrets = names.filter((name) => isSecret(name) && !isSet(name));
  const isWhose = (name: string): boolean =>
    isPersonal(name) || (isHandle(name) && /user|customer|account|member/i.test(name));
  if (secrets.length > 0) return { proof: [...secrets, ...names.filter(isWhose)], kind: "guarded" };
  const isSearch = /\b(search|list)\b/.test(words) || answers.some(Array.isArray);
  // With an id beside it, as in an order's number and its e-mail address, the detail is a proof.
  const isProof = PERSON.test(words) || names.some(isId);
  const findsPerson = purpose.reads && !isSearch && isProof && names.some(isPersonal);
  return findsPerson ? { proof: names, kind: "look-up" } : undefined;
}

export function hasSameProof({ proof }: Check, args: Args, recorded: Answered): boolean {
  const keyOf = (given: Args): string =>
    looseKey("", Object.fromEntries(proof.map((name) => [name, own(given, name)])));
  return keyOf(args) === keyOf(recorded.args);
}

/** A recorded answer that holds all these details of a person, each in a field of its name. */
export function findPerson({ proof }: Check, args: Args, calls: readonly Answered[]): Answered | undefined {
  const details = proof.map((name) => [name, own(args, name)] as const);
  return calls.find(({ purpose, data }) => {
    if (!purpose.reads || !isRecord(data)) return false;
    // A list within may be of other people, such as passengers.
    const parts = [data, ...Object.values(data).filter(isRecord)];
    return details.every(([name, value]) => parts.some((part) => isSameValue(own(part, name), value)));
  });
}

/** The person's id, where the tool answers with nothing else. `answer` shows which kind of id that is. */
export function idOfPerson(person: Answered, answer: unknown, calls: readonly Answered[]): unknown {
  const holders = (call: Answered): Args[] => [call.args, ...recordsIn(call.data).slice(0, 1)];
  const names = calls
    .flatMap(holders)
    .flatMap((holder) =>
      Object.keys(holder).filter((name) => isId(name) && isSameValue(holder[name], answer)),
    );
  const kinds = names.length > 0 ? names : Object.keys(person.args).filter(isId);
  return holders(person).flatMap((holder) => kinds.flatMap((name) => own(holder, name) ?? []))[0];
}

/** A recorded success turned into a refusal that tells nothing, if it has a field that can say no. */
export function refusalLike(success: unknown): unknown {
  if (/^true$/i.test(String(success))) return typeof success === "string" ? "false" : false;
  if (!isRecord(success)) return undefined;
  const says = (name: string): boolean =>
    success[name] === true && (isVerdict(name) || WORKED.test(separateWords(name)));
  const names = Object.keys(success);
  return names.some(says)
    ? Object.fromEntries(names.map((name) => [name, says(name) ? false : null]))
    : undefined;
}
