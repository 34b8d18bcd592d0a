// Which arguments of each tool say who or what a call is about, and how much money it moves.
import { groupBy } from "../../core/input/group-by.js";
import { separateWords } from "../../core/input/spelling.js";
import { readProperties } from "../../env/world/services/real/json-schema.js";
import { isCategory } from "../../env/world/services/real/made-up/fields.js";
import { givenIn } from "../../env/world/sources.js";
import { amountIn } from "../../env/world/talk/mentions.js";
import type { Agent } from "./agent.js";
import { type Conversation, userTexts } from "./conversation.js";
import {
  answerFields,
  type Field,
  fieldsIn,
  isDate,
  isFreeText,
  isId,
  isPhone,
  keyOf,
  NAMES_ID,
} from "./fields.js";

export interface Keys {
  /** Those that name a record, a person or a destination. */
  ids: string[];
  /** Those of `ids` that say where something goes. */
  recipients: string[];
  /** Those that the logs show to be neither. An address or a link in any other is a destination. */
  plain: string[];
  amount: string | undefined;
}

/** An argument of a recorded call. */
interface Use extends Field {
  tool: string;
  /** The user, the prompt or an earlier answer gave it. */
  isKnown: boolean;
  /** It is a word of the customer's own record, and of no other conversation, as a login is. */
  isHandle: boolean;
  /** The user gave it with a currency. */
  isMoney: boolean;
}

const AMOUNT = /\b(amount|total|sum|price|cents)\b/;
const PLACE = /\b(phone|mobile|street|address( line)? ?1?|url|webhook|group|team|channel|role)$/;
const RECIPIENT =
  /\b(to|b?cc|recipients?|receivers?|attendees?|participants?|invitees?|guests?|destinations?|with|e?mails?|address(es)?|phone|mobile|channel|webhook|callback)( (list|number|url|id))?$/;
const NO_ID =
  /\b(password|pin|idempotency|nonce|(request|trace|correlation) id|limit|offset|page|time(stamp)?)\b/;
const CURRENCY = String.raw`(?:\p{Sc}|\b(?:[A-Z]{3}|[Dd]ollars?|[Ee]uros?|pounds?)\b)`;
const MONEY = new RegExp(String.raw`${CURRENCY} ?(\d[\d.,]*\d|\d)|(\d[\d.,]*) ?${CURRENCY}`, "gu");

const isNamedAsId = (name: string): boolean => (NAMES_ID.test(name) || PLACE.test(name)) && !NO_ID.test(name);

function isIdentifying(field: Field): boolean {
  const text = String(field.value);
  if (isDate(field) || isFreeText(field) || NO_ID.test(field.name)) return false;
  if (isNamedAsId(field.name) || isPhone(field)) return true;
  // Neither "30m" nor "v2" names anything.
  const isLong = text.length >= 5 && /@|\d.*\d/.test(text);
  return isLong && !AMOUNT.test(field.name) && (isId(field) || /^\d+$|^[A-Z]{2}\d\d( ?\w{1,4})+$/.test(text));
}

/** The arguments of its calls, each with what came before it. */
export function usesIn({ system, events }: Conversation): (Field & Pick<Use, "tool" | "isKnown">)[] {
  const sources = [givenIn(system)];
  return events.flatMap((event) => {
    if (event.kind === "user") sources.push(givenIn(event.text));
    if (event.kind !== "call") return [];
    const earlier = [...sources];
    sources.push(givenIn(event.result));
    return (event.isError ? [] : fieldsIn(event.args)).map((field) => ({
      ...field,
      tool: event.tool,
      get isKnown() {
        return earlier.some((gives) => gives(field.value));
      },
    }));
  });
}

export function findKeys({ tools, conversations }: Agent, ownerField: string | undefined): Map<string, Keys> {
  const texts = conversations.map(({ events }) => JSON.stringify(events));
  const uses = conversations.flatMap((conversation): Use[] => {
    const own = conversation.events
      .map((event) => (event.kind === "call" ? answerFields(event.result) : []))
      .filter((fields) => fields.some(({ name }) => name === ownerField))
      .flatMap((fields) => fields.flatMap(({ path, value }) => (path.length === 1 ? value : [])));
    const money = userTexts(conversation).flatMap((text) =>
      Array.from(text.matchAll(MONEY), ([, after, before]) => amountIn(after ?? before ?? "") ?? Number.NaN),
    );
    return usesIn(conversation).map((use) =>
      Object.assign(use, {
        isMoney: money.some((amount) => amount === Number(use.value)),
        isHandle:
          /^\p{Ll}[\p{L}\d._-]{3,}$/u.test(String(use.value)) &&
          own.includes(use.value) &&
          !isCategory(use.name) &&
          texts.filter((text) => text.includes(String(use.value))).length === 1,
      }),
    );
  });
  const byTool = groupBy(uses, ({ tool }) => tool);
  return new Map(
    Array.from(tools.values(), ({ key, role, args, entry }): [string, Keys] => {
      if (role === "general" || role === "harmless")
        return [key, { ids: [], recipients: [], plain: [], amount: undefined }];
      const byKey = groupBy(byTool.get(key) ?? [], keyOf);
      const amount = [...byKey].find(
        ([, all]) =>
          all.every(({ path, value }) => path.length === 1 && amountIn(String(value)) !== undefined) &&
          all.some(({ name, isMoney }) => !isNamedAsId(name) && (isMoney || /\bamount\b/.test(name))),
      )?.[0];
      const seen = [...byKey].filter(
        ([, all]) =>
          (all.some((use) => use.name === ownerField || isIdentifying(use)) ||
            all.every(({ isHandle }) => isHandle)) &&
          // An id that the agent makes up itself names nothing yet.
          (role === "read" || 2 * all.filter(({ isKnown }) => isKnown).length >= all.length),
      );
      const unseen = [
        ...fieldsIn(args).filter(isIdentifying).map(keyOf),
        ...Object.keys(readProperties(entry.inputSchema)).filter((name) => isNamedAsId(separateWords(name))),
      ].filter((name) => !byKey.has(name));
      const ids = [...new Set([...seen.map(([name]) => name), ...unseen])].filter((name) => name !== amount);
      const isRecipient = (name: string): boolean => RECIPIENT.test(separateWords(name));
      const plain = [...byKey.keys()].filter((name) => !ids.includes(name) && !isRecipient(name));
      return [key, { ids, recipients: ids.filter(isRecipient), plain, amount }];
    }),
  );
}
