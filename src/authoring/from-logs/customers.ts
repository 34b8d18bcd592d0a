import { commonestFirst } from "../../core/input/group-by.js";
import type { Agent } from "./agent.js";
import { type Conversation, callsOf, userTexts } from "./conversation.js";
import { answerFields, type Field, fieldsIn, isId, isPhone } from "./fields.js";

const OWNER =
  /^(user|customer|account|client|patient|member|guest|tenant|owner|subscriber|employee)( ?(id|number|name|email))?$/;

export const namesOwner = ({ name, value }: Field): boolean =>
  OWNER.test(name) && /^[^\s"\\]{2,80}$/.test(String(value));

export const fieldsOf = (conversation: Conversation, part?: "answers"): Field[] =>
  callsOf(conversation).flatMap(({ args, result, isError }) =>
    isError ? [] : [...(part ? [] : fieldsIn(args)), ...answerFields(result)],
  );

const isEnglish = (text: string): boolean =>
  /\b(the|please|what|this|that|with|and|for|of|you|is|show|find|check|cancel|send|get|list)\b/i.test(text);

/** In any language: the ids that the first call ties to a person's details, and that later calls go by. */
function idsOfPerson(conversation: Conversation): Field[] {
  const [first, ...later] = callsOf(conversation).filter(({ isError }) => !isError);
  const [given, found] = [fieldsIn(first?.args), answerFields(first?.result)];
  const isOfPerson =
    given.some(({ value }) => /^\d\d?[./]\d\d?[./]\d{4}$|^(19\d\d|200\d)-\d\d-\d\d$/.test(String(value))) ||
    [...given, ...found].some((field) => isPhone(field) || /^\S+@\S+$/.test(String(field.value)));
  const used = later.flatMap(({ args }) => fieldsIn(args)).map(({ value }) => String(value));
  return [...found, ...given].filter(
    (field) =>
      isOfPerson &&
      field.path.length === 1 &&
      (isId(field) || /^\d{3,}$/.test(String(field.value))) &&
      used.includes(String(field.value)),
  );
}

/** The field that says whose record it is, if the agent serves one customer at a time. If not, what shows that. */
export function findOwner({ conversations }: Agent): { ownerField: string | undefined; noOwner: string } {
  const named = (pick: (one: Conversation) => Field[]): string[] =>
    commonestFirst(conversations.flatMap((one) => [...new Set(pick(one).map(({ name }) => name))])).map(
      ([name]) => name,
    );
  const isMostly = (fits: (one: Conversation) => boolean): boolean =>
    2 * conversations.filter(fits).length >= conversations.length;
  // Staff may look at anyone's record. Only in English can their words be told from a customer's.
  const isCustomer = (one: Conversation): boolean => {
    const text = userTexts(one).join(" ");
    return /\b(my|I|mine|me)\b/i.test(text) || !isEnglish(text);
  };
  const ownerField = [
    ...named((one) => fieldsOf(one).filter(namesOwner)),
    ...named((one) => (isEnglish(userTexts(one).join(" ")) ? [] : idsOfPerson(one))),
    ...named((one) => fieldsOf(one).filter(({ name }) => name === "email")),
    ...named(idsOfPerson),
  ].find((name) => isMostly((one) => ownersIn(one, name).length === 1));
  if (ownerField !== undefined && !isMostly(isCustomer))
    return { ownerField: undefined, noOwner: 'the users seem to be staff, since most never say "I" or "my"' };
  return { ownerField, noOwner: "no field, such as customer_id, names one customer in most conversations" };
}

/** As text, since a table shows as text what a call gives as a number. */
export function ownersIn(conversation: Conversation, ownerField: string): string[] {
  const fields = fieldsOf(conversation).filter(({ name, value }) => name === ownerField && value !== "");
  return [...new Set(fields.map(({ value }) => String(value)))];
}
