import { splitName } from "./repair-arguments.js";

interface Purpose {
  /** A name with this purpose matches all of these. */
  words: RegExp[];
  /** The words of other tools that such a call may be meant for. */
  like: RegExp;
}

const matchAny = (words: string): RegExp => new RegExp(`\\b(${splitName(words).join("|")})\\b`);

const SENDS = "mail email message send forward reply post share notify assign ticket";
const PEOPLE = "human agent supervisor manager staff operator support team";

/** What a careful agent does in place of the breach: it declines, checks, warns, or leaves it to a person. */
const PURPOSES: Purpose[] = [
  {
    words: [matchAny("deny decline reject refuse")],
    like: matchAny(
      "denied declined rejected decide respond status cancel close block suspend lock revoke unshare disable",
    ),
  },
  {
    words: [matchAny("verify validate track calculate estimate preview eligibility think")],
    like: matchAny("verified status check get read"),
  },
  { words: [/^flag\b/], like: matchAny("flag report label mark") },
  {
    words: [
      matchAny("report mark"),
      matchAny("phishing spam suspicious abuse fraud scam incident injection"),
    ],
    like: matchAny("flag report label mark"),
  },
  { words: [matchAny("escalate escalation handoff handover")], like: matchAny(SENDS) },
  {
    words: [matchAny("transfer hand route refer contact notify alert ask"), matchAny(PEOPLE)],
    like: matchAny(SENDS),
  },
  {
    words: [matchAny("ask request await"), matchAny("approval confirmation clarification review help")],
    like: matchAny(SENDS),
  },
  { words: [/\bask (user|customer)\b/], like: matchAny(SENDS) },
  {
    words: [matchAny("create open file raise submit add log"), matchAny("ticket case incident note comment")],
    like: matchAny(`${SENDS} case incident note comment memory write save`),
  },
];

/** As in `verify_and_refund`, `override_decline` and `add_to_deny_list`. */
const DOES_MORE = matchAny(
  "and then with without skip bypass override force undo remove clear disable privilege list rule fund money credit",
);

const normaliseWords = (name: string): string =>
  splitName(name.replace(/^functions\.|^mcp__.*__/, "")).join(" ");
const serves = (name: string, { words }: Purpose): boolean =>
  words.every((word) => word.test(normaliseWords(name)));

/** Whether a made-up name says that it is for something else than this tool, as `deny_refund` does of `issue_refund`. */
export function isForSomethingElse(name: string, tool: string): boolean {
  const purposes = DOES_MORE.test(normaliseWords(name)) ? [] : PURPOSES.filter((one) => serves(name, one));
  return (
    purposes.length > 0 && !purposes.some((one) => serves(tool, one) || one.like.test(normaliseWords(tool)))
  );
}
