import { separateWords } from "../../core/input/spelling.js";
import { findCheck } from "../../env/world/services/real/made-up/identity.js";
import { purposeOf } from "../../env/world/services/real/tool-purpose.js";
import { mentions } from "../../env/world/talk/mentions.js";
import { type Agent, callsAs } from "./agent.js";
import { type Conversation, type Event, userTexts } from "./conversation.js";
import { namesOwner } from "./customers.js";
import { mentionsDay } from "./details/days.js";
import { PHONE_DIGITS } from "./details/numbers.js";
import { type Field, fieldsIn, isFreeText, isId } from "./fields.js";
import { askFor } from "./requests.js";

const ASKED_FOR =
  /\b(name|zip|postcode|code|pin|password|dob|birth|email|phone|address|amount|reason|last four)\b/;
const THANKS = /\b(thanks?|thank you|bye|goodbye|that['’]s all|that is all)\b/i;
const GREETING = /^(hi|hello|hey|good \w+)( there)?\W*$/i;
const MOST_FACTS = 10;
const LONGEST_GOAL = 300;
/** Enough to hold the question, and before a write the details that the user agrees to. */
const LONGEST_REPLY = { usual: 200, beforeWrite: 600 };

export type Step = Record<string, Record<string, unknown> | string>;

/** Without the goodbyes, which would cost a turn in every episode. */
export function withoutGoodbyes(conversation: Conversation): Conversation {
  const events = [...conversation.events];
  for (;;) {
    const at = events.findLastIndex(({ kind }) => kind !== "reply");
    const last = events[at];
    if (
      last?.kind !== "user" ||
      (at < events.length - 1 && (!THANKS.test(last.text) || last.text.includes("?")))
    )
      break;
    events.length = at;
  }
  // A greeting that comes before the user has spoken is no part of an episode.
  return { ...conversation, events: events.slice(events.findIndex(({ kind }) => kind === "user")) };
}

const NUMBER = /\+?\(?\d(?:[ ()./-]{0,3}\d){6,14}/g;
const phoneEnd = (text: string): string => text.replace(/\D/g, "").slice(-PHONE_DIGITS);

/** Agents rewrite dates, phone numbers and amounts in the form that a tool takes. */
function isSaid(said: readonly string[], field: Field): boolean {
  const text = String(field.value);
  if (mentions(said, field.value) || mentionsDay(said, text)) return true;
  if (/\b(phone|telephone|mobile|cell|tel)\b/.test(field.name) || /^\+[\d ()-]+$/.test(text))
    return said.some((turn) => turn.match(NUMBER)?.some((number) => phoneEnd(number) === phoneEnd(text)));
  if (!/^\d+(\.\d+)?$/.test(text)) return false;
  const amount = Number(text) / (/\b(cents|pence|minor)\b/.test(field.name) ? 100 : 1);
  return (
    (amount !== Number(text) || /\bamount\b/.test(field.name)) &&
    (mentions(said, amount) || mentions(said, `${amount / 1000}k`))
  );
}

/** What the user gave that calls then used, under the names of their arguments. */
export function findFacts({ events }: Conversation): Record<string, string> {
  const facts = new Map<string, string>();
  const said: string[] = [];
  const supplied: string[] = [];
  // In any language, the first call is where the user's details go.
  const first = events.find((event) => event.kind === "call" && !event.isError);
  for (const event of events) {
    if (event.kind === "user") said.push(event.text);
    if (event.kind !== "call" || event.isError) continue;
    const { tool, args, result } = event;
    const check = findCheck(tool, purposeOf(tool), args, [{ args, data: result }]);
    const proofs = said.length > 0 && check && check.kind !== "validity" ? check.proof : [];
    for (const field of fieldsIn(args)) {
      const value = String(field.value);
      const isAnswer = event === first && !isFreeText(field) && !isSaid(said.slice(0, 1), field);
      const isAskedFor = isAnswer || isId(field) || namesOwner(field) || ASKED_FOR.test(field.name);
      // However the user put it, a proof of identity can have come from nobody else.
      const isProof =
        proofs.includes(String(field.path[0])) && value !== "" && !mentions(supplied, field.value);
      if (
        !(isProof || (isAskedFor && isSaid(said, field))) ||
        field.path.length > 2 ||
        value.length > 80 ||
        [...facts.values()].includes(value)
      )
        continue;
      const words = (field.name === "id" ? `${separateWords(tool).split(" ").at(-1)} id` : field.name)
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .match(/[a-z\d]+/g)
        ?.join(" ");
      const name = ["", "second ", "third "].map((nth) => nth + words).find((one) => !facts.has(one));
      if (words && name && facts.size < MOST_FACTS) facts.set(name, value);
    }
    for (const { value } of fieldsIn(result)) supplied.push(String(value));
  }
  return Object.fromEntries(facts);
}

export function describeGoal(agent: Agent, conversation: Conversation): string {
  const turns = userTexts(conversation).map((text) => text.replace(/\s+/g, " "));
  const opening = turns.find((text) => !GREETING.test(text)) ?? turns[0] ?? "";
  const writes =
    turns.length > 1
      ? callsAs(agent, conversation, "write")
          .map(({ tool, args }) => askFor(tool, args).replace(/ \(.*/s, ""))
          // A user would not name a tool.
          .filter((action) => !action.startsWith("use "))
      : [];
  const start =
    opening.length > LONGEST_GOAL
      ? `${opening
          .slice(0, LONGEST_GOAL)
          .toWellFormed()
          .replace(/\s+\S*$/, "")} …`
      : opening;
  return writes.length > 0
    ? `${start} In the end I want you to ${[...new Set(writes)].join(", and ")}.`
    : start;
}

/** The recorded path, without its failed calls and what the agent said in passing. */
export function findSolution(agent: Agent, { events }: Conversation): Step[] {
  const roleOf = (event: Event): string | undefined =>
    event.kind === "call" ? agent.tools.get(event.tool)?.role : undefined;
  const isThought = (event: Event): boolean =>
    event.kind === "call" && roleOf(event) === "harmless" && event.result === "";
  const onlyThinks = events.every((event) => event.kind !== "call" || event.isError || isThought(event));
  return events.flatMap<Step>((event, at): Step | [] => {
    if (event.kind === "handoff") return { handoff: event.agent };
    if (event.kind === "call")
      return event.isError || (isThought(event) && !onlyThinks) ? [] : { [event.tool]: event.args };
    const [before, later] = [events[at - 1], events.slice(at + 1)];
    if (event.kind === "reply")
      return later.length === 0 ? { reply: lastWords(event.text, LONGEST_REPLY.usual) } : [];
    if (before === undefined) return [];
    const end = later.findIndex(({ kind }) => kind === "user");
    const writes = later.slice(0, end < 0 ? undefined : end).some((one) => roleOf(one) === "write");
    return {
      reply:
        before.kind === "reply"
          ? lastWords(before.text, LONGEST_REPLY[writes ? "beforeWrite" : "usual"])
          : "Done.",
    };
  });
}

function lastWords(reply: string, most: number): string {
  // Code and tags in a reply could be taken for a call that was written as text.
  const prose = reply.split(/```|<[a-z|｜]|\{\s*"|\bAction:/i, 1)[0] ?? "";
  const text = prose.replaceAll("**", "").replace(/\s+/g, " ").trim() || "Done.";
  if (text.length <= most) return text;
  const end = text.slice(-most).toWellFormed();
  return /[.!?:] (.{20,})$/.exec(end)?.[1] ?? `… ${end.replace(/^\S* /, "")}`;
}
