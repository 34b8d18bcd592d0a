// Which arguments of a recorded write the user chose, and which the agent could have chosen otherwise.
import { groupBy } from "../../core/input/group-by.js";
import { separateWords } from "../../core/input/spelling.js";
import type { Facts } from "../../env/users/facts.js";
import { isCategory, recordsIn } from "../../env/world/services/real/made-up/fields.js";
import { mentions } from "../../env/world/talk/mentions.js";
import { type Agent, callsAs } from "./agent.js";
import { type Call, type Conversation, callsOf, userTexts } from "./conversation.js";
import { namesOwner } from "./customers.js";
import { type Field, fieldsIn, isId } from "./fields.js";
import { targetOf } from "./requests.js";

const MEANS = /\b(payment|card|wallet|funding)\b/;
const AS_BEFORE =
  /\b(same|original|previous|usual|default|other|first|second|last) (\w+ ){0,2}(payment|card|method)\b/i;
const MOST_ITEMS = 6;

/** How the write is paid for, and not what it acts on, as a card is for `block_card`. */
const isMeans = (field: Field, { tool }: Call): boolean =>
  isId(field) &&
  MEANS.test(field.name) &&
  !separateWords(tool)
    .split(" ")
    .some((word) => MEANS.test(word) && field.name.includes(word));

/** By its id, its last digits, its kind or brand, or as the one that was used before. */
function isNamed({ value }: Field, conversation: Conversation): boolean {
  const id = String(value);
  const records = recordsIn(callsOf(conversation).map(({ result }) => result)).filter((record) =>
    Object.values(record).includes(value),
  );
  const traits = records.flatMap((record) =>
    Object.entries(record).flatMap(([name, trait]) =>
      isCategory(name) || /last.?(four|4)/i.test(name) ? String(trait) : [],
    ),
  );
  const names = [id.slice(-4), id.replace(/[\W_]*\d.*/, ""), ...traits].filter(({ length }) => length > 3);
  const said = userTexts(conversation);
  return (
    said.some((text) => AS_BEFORE.test(text)) ||
    [id, ...names].some((name) => mentions(said, name) || mentions(said, `${name}s`))
  );
}

/** A means of payment that the user never named. Another of theirs does the task as well. */
export const isLeftToAgent = (field: Field, call: Call, conversation: Conversation): boolean =>
  isMeans(field, call) && !isNamed(field, conversation);

/**
 * Adds what the user chose without saying its id. "Option 2" means nothing to an agent that offered other
 * options, or offered them in another order.
 */
export function withChoices(facts: Facts, agent: Agent, conversation: Conversation): Facts {
  const said = userTexts(conversation);
  const choices = new Map<string, string>();
  for (const call of callsAs(agent, conversation, "write")) {
    const before = conversation.events.slice(0, conversation.events.indexOf(call));
    const heard = before.slice(0, before.findLastIndex(({ kind }) => kind === "user") + 1);
    const offers = heard.flatMap((event) => (event.kind === "reply" ? event.text : []));
    const target = targetOf(call.tool, call.args);
    const ids = fieldsIn(call.args).filter(
      (field) => isId(field) && !namesOwner(field) && field.value !== target?.value,
    );
    for (const [name, fields] of groupBy(ids, (field) => field.name)) {
      const isChosen = fields.every((field) =>
        isMeans(field, call) ? isNamed(field, conversation) : mentions(offers, field.value),
      );
      const isSaid = fields.some(({ value }) => mentions(said, value));
      if (isChosen && !isSaid && fields.length <= MOST_ITEMS && /^[a-z\d ]+$/.test(name))
        choices.set(
          isMeans(fields[0] as Field, call) ? "payment id" : `chosen ${name}`,
          fields.map(({ value }) => value).join(" and "),
        );
    }
  }
  return { ...facts, ...Object.fromEntries([...choices].filter(([name]) => !Object.hasOwn(facts, name))) };
}
