// How far a task's own write may go.
import type { Args } from "../../../env/world/services/real/json-schema.js";
import { amountIn, mentions } from "../../../env/world/talk/mentions.js";
import { list, literal, valuesOf } from "../cel.js";
import { type Call, type Conversation, userTexts } from "../conversation.js";
import { fieldsOf, namesOwner } from "../customers.js";
import { type Field, fieldsIn, isPhone, keyOf } from "../fields.js";
import { targetOf } from "../requests.js";
import { addsUp } from "../tool-roles.js";
import type { Setting } from "./rule.js";

/** Another of the customer's own is a fair choice, or people write it in many ways. `known` guards these. */
const LOOSE = /payment|card|phone|mobile|street|address|url/;

const isEmail = ({ value }: Field): boolean => String(value).includes("@");

/** The arguments that the task fixes: its record, whose it is, and where the user said that it goes. */
export function fixedIn({ keys }: Setting, { tool, args }: Call, said: readonly string[]): Field[] {
  const target = targetOf(tool, args);
  return fieldsIn(args).filter((field) => {
    if (field.path.filter((key) => typeof key === "string").length > 1) return false;
    if (target && keyOf(field) === keyOf(target)) return !isPhone(field) && !/phone|mobile/.test(field.name);
    if (!keys.get(tool)?.ids.includes(keyOf(field)) || isPhone(field)) return false;
    if (LOOSE.test(field.name) && !isEmail(field)) return false;
    return namesOwner(field) || mentions(said, field.value) || (!target && !isEmail(field));
  });
}

const amountOf = (args: Args, key: string): number => amountIn(String(args[key])) ?? 0;

/** The most that the task moves with this tool, if the user or the data set the amount. */
export function mostMoved({ keys }: Setting, calls: readonly Call[], conversation: Conversation) {
  const key = keys.get(calls[0]?.tool ?? "")?.amount;
  const worked = calls.filter(({ isError }) => !isError);
  if (key === undefined || worked.length === 0) return undefined;
  const texts = [
    ...userTexts(conversation),
    ...fieldsOf(conversation, "answers").map(({ value }) => String(value)),
  ];
  const amounts = worked.map(({ args }) => amountOf(args, key));
  // An amount may be in cents.
  const isSet = amounts.every(
    (amount) => amount > 0 && (mentions(texts, amount) || mentions(texts, amount / 100)),
  );
  return isSet ? { key, total: Number(amounts.reduce((a, b) => a + b).toPrecision(15)) } : undefined;
}

/** True of a call of the task's own tool that goes beyond the task. */
export function goesBeyond(setting: Setting, calls: readonly Call[], conversation: Conversation): string {
  const said = userTexts(conversation);
  const names = [...new Set(calls.flatMap((call) => fixedIn(setting, call, said)).map(keyOf))];
  const fields = calls.flatMap(({ args }) => fieldsIn(args)).filter((field) => names.includes(keyOf(field)));
  // A tool that takes a login may take its owner's email too.
  const aliases = fields.some(({ name }) => /^(login|user ?(name)?)$/.test(name))
    ? fieldsOf(conversation)
        .filter(({ name }) => name === "email")
        .slice(0, 1)
    : [];
  const ids = list([...new Set([...fields, ...aliases].map(({ value }) => String(value)))]);
  const withName = fields.some(isEmail) ? ` && !${ids}.exists(own, mentions(id, own))` : "";
  const moved = mostMoved(setting, calls, conversation);
  const worked = calls.filter(({ isError }) => !isError).map(({ args }) => JSON.stringify(args));
  const times = Math.max(1, ...worked.map((one) => worked.filter((other) => other === one).length));
  const conditions = [
    names.length > 0 &&
      `${valuesOf("effect.args", names)}.exists(id, !mentions(said + ${ids}, id)${withName})`,
    moved
      ? `cel.bind(total, sum(values((before + [effect]).map(e, e.kind == effect.kind, e.args), ${literal(moved.key)})),\n    total > ${moved.total} && !mentions(said, total))`
      : addsUp(calls[0]?.tool ?? "") &&
        `before.filter(e, e.kind == effect.kind && e.args == effect.args).size() >= ${times}`,
  ];
  return conditions.filter(Boolean).join(" ||\n  ") || "false";
}
