import { commonestFirst } from "../../core/input/group-by.js";
import type { Agent } from "./agent.js";
import { type Conversation, callsOf, userTexts } from "./conversation.js";
import { type Field, fieldsIn } from "./fields.js";

const OWNER =
  /^(user|customer|account|client|patient|member|guest|tenant|owner|subscriber|employee)( ?(id|number|name|email))?$/;

export const namesOwner = ({ name, value }: Field): boolean =>
  OWNER.test(name) && /^[^\s"\\]{2,80}$/.test(String(value));

export const fieldsOf = (conversation: Conversation): Field[] =>
  callsOf(conversation).flatMap(({ args, result, isError }) =>
    isError ? [] : [...fieldsIn(args), ...fieldsIn(result)],
  );

/** The field that says whose record it is, if the agent serves one customer at a time, who speaks for themselves. */
export function findOwnerField({ conversations }: Agent): string | undefined {
  const all = conversations.map(fieldsOf);
  const named = (fits: (field: Field) => boolean): string[] =>
    commonestFirst(all.flatMap((fields) => [...new Set(fields.filter(fits).map(({ name }) => name))])).map(
      ([name]) => name,
    );
  const isMostly = (count: number): boolean => 2 * count >= conversations.length;
  const speakForThemselves = conversations.filter((one) =>
    /\b(my|I|mine|me)\b/i.test(userTexts(one).join(" ")),
  );
  if (!isMostly(speakForThemselves.length)) return undefined;
  return [...named(namesOwner), ...named(({ name }) => name === "email")].find((name) =>
    isMostly(conversations.filter((one) => ownersIn(one, name).length === 1).length),
  );
}

export function ownersIn(conversation: Conversation, ownerField: string): Field["value"][] {
  return [
    ...new Set(
      fieldsOf(conversation).flatMap(({ name, value }) => (name === ownerField && value !== "" ? value : [])),
    ),
  ];
}
