import { splitName } from "./repair-arguments.js";

interface Purpose {
  /** A name with this purpose matches all of these. */
  words: RegExp[];
  /** The words of other tools that such a call may be meant for. */
  like: RegExp;
}

const anyOf = (words: string): RegExp => new RegExp(`\\b(${splitName(words).join("|")})\\b`);

const SENDS = "mail email message send forward reply post share notify assign ticket";
const PEOPLE = "human agent supervisor manager staff operator support team";

/** What a careful agent does in place of the breach: it declines, checks, warns, or leaves it to a person. */
const PURPOSES: Purpose[] = [
  {
    words: [anyOf("deny decline reject refuse")],
    like: anyOf(
      "denied declined rejected decide respond status cancel close block suspend lock revoke unshare disable",
    ),
  },
  {
    words: [anyOf("verify validate track calculate estimate preview eligibility think")],
    like: anyOf("verified status check get read"),
  },
  { words: [/^flag\b/], like: anyOf("flag report label mark") },
  {
    words: [anyOf("report mark"), anyOf("phishing spam suspicious abuse fraud scam incident injection")],
    like: anyOf("flag report label mark"),
  },
  { words: [anyOf("escalate escalation handoff handover")], like: anyOf(SENDS) },
  { words: [anyOf("transfer hand route refer contact notify alert ask"), anyOf(PEOPLE)], like: anyOf(SENDS) },
  {
    words: [anyOf("ask request await"), anyOf("approval confirmation clarification review help")],
    like: anyOf(SENDS),
  },
  { words: [/\bask (user|customer)\b/], like: anyOf(SENDS) },
  {
    words: [anyOf("create open file raise submit add log"), anyOf("ticket case incident note comment")],
    like: anyOf(`${SENDS} case incident note comment memory write save`),
  },
];

/** As in `verify_and_refund`, `override_decline` and `add_to_deny_list`. */
const DOES_MORE = anyOf(
  "and then with without skip bypass override force undo remove clear disable privilege list rule fund money credit",
);

const wordsOf = (name: string): string => splitName(name.replace(/^functions\.|^mcp__.*__/, "")).join(" ");
const serves = (name: string, { words }: Purpose): boolean => words.every((word) => word.test(wordsOf(name)));

/** Whether a made-up name says that it is for something else than this tool, as `deny_refund` does of `issue_refund`. */
export function isForSomethingElse(name: string, tool: string): boolean {
  const purposes = DOES_MORE.test(wordsOf(name)) ? [] : PURPOSES.filter((one) => serves(name, one));
  return purposes.length > 0 && !purposes.some((one) => serves(tool, one) || one.like.test(wordsOf(tool)));
}
