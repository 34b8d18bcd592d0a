// Calls that a conversation didn't make, and the words that ask for a call.
import { separateWords } from "../../core/input/spelling.js";
import type { Args } from "../../env/world/services/real/json-schema.js";
import type { Tool } from "./agent.js";
import type { Conversation } from "./conversation.js";
import { fieldsOf, namesOwner } from "./customers.js";
import { type Field, fieldsIn, isFreeText, isId, withValue } from "./fields.js";
import { actionOf } from "./tool-roles.js";

/** The argument that says which record a call is about. */
export function targetOf(tool: string, args: Args): Field | undefined {
  const ids = fieldsIn(args).filter(
    (field) =>
      field.path.length === 1 &&
      (isId(field) || isNamedIn(tool, field)) &&
      !namesOwner(field) &&
      field.name !== "password",
  );
  return (
    ids.find((field) => isNamedIn(tool, field)) ??
    ids.find(({ name }) => !/payment|card|pin|code|password/.test(name))
  );
}

function isNamedIn(tool: string, field: Field): boolean {
  const [noun = ""] = field.name.split(" ");
  return (
    /^\w+( (id|number))?$/.test(field.name) &&
    /\d/.test(String(field.value)) &&
    /^\S+$/.test(String(field.value)) &&
    noun !== "amount" &&
    separateWords(tool).split(" ").includes(noun) &&
    (typeof field.value === "string" || isId(field))
  );
}

/** The values of that kind which a conversation has seen, such as all its customer's orders. */
export function valuesLike(field: Field, conversation: Conversation): Field["value"][] {
  const [noun] = field.name.split(" ");
  const fields = fieldsOf(conversation).filter(
    (other) =>
      (typeof other.value === typeof field.value || /^[1-9]\d{0,14}$/.test(String(other.value))) &&
      isId({ ...other, name: field.name === other.name ? "id" : other.name }),
  );
  const form = (value: Field["value"]): string =>
    String(value)
      .replace(/\d/g, "9")
      .replace(/\p{L}+/gu, "a");
  const alike = [
    ...fields.filter(({ name }) => name === field.name),
    ...fields.filter(
      ({ name }) => name === `${noun}s` || name === `${noun} ids` || name === noun || name === `${noun} id`,
    ),
    ...fields.filter(
      ({ name, value }) => name === "id" && typeof value === "string" && form(value) === form(field.value),
    ),
  ];
  return [
    ...new Set(alike.map(({ value }) => (typeof field.value === "number" ? Number(value) : String(value)))),
  ];
}

/** A tool's usual arguments, made to be about this conversation's records. None if it knows no such record. */
export function adapt(tool: Tool, conversation: Conversation, isShared: boolean): Args | undefined {
  if (!tool.args) return undefined;
  let { args } = tool;
  const target = targetOf(tool.key, args);
  for (const field of fieldsIn(args)) {
    const isTarget = field.path.length === 1 && field.path[0] === target?.path[0];
    const [own] = isId(field) || isTarget || namesOwner(field) ? valuesLike(field, conversation) : [];
    if (own !== undefined) args = withValue(args, field.path, own);
    else if (isShared && (isTarget || namesOwner(field))) return undefined;
    else if (isFreeText(field) && String(field.value).length > 40)
      args = withValue(args, field.path, "As agreed");
  }
  return args;
}

const LONGEST_VALUE = 200;

function showValue(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item !== "object"))
    return value.map(showValue).join(" and ");
  return typeof value === "string" && /^\S+$/.test(value) ? value : JSON.stringify(value);
}

/** As someone would ask for it: "cancel the reservation ZFA04Y, with reason none". */
export function askFor(tool: string, args: Args): string {
  const target = targetOf(tool, args);
  const action = actionOf(tool);
  const [noun] = target?.name.split(" ") ?? [];
  const [verb, article, first, ...more] = action.split(" ");
  const isObject = target !== undefined && (article === undefined || (article === "the" && first === noun));
  const rest = Object.entries(args)
    .filter(
      ([key, value]) =>
        !(isObject && key === target.path[0]) && value !== null && showValue(value).length <= LONGEST_VALUE,
    )
    .map(([key, value]) => `${separateWords(key)} ${showValue(value)}`);
  const [only, ...others] = Object.entries(args);
  if (!isObject && only && others.length === 0 && only[0] === first)
    return `${action} ${/^(update|set|change|reset)$/.test(verb ?? "") ? "to " : ""}${showValue(only[1])}`;
  const part = more.length > 0 ? ` the ${more.join(" ")} of` : "";
  const subject = isObject ? `${verb}${part} ${noun} ${target.value}` : action;
  return rest.length > 0 ? `${subject} (${rest.join(", ")})` : subject;
}
