import { basename } from "node:path";
import { isEditor, isHandOver, isNamedAsCheck } from "../../env/world/services/real/tool-purpose.js";
import { mentions } from "../../env/world/talk/mentions.js";
import { type Agent, callsAs } from "./agent.js";
import { argument, hasValue, kindIs, list, literal } from "./cel.js";
import { isLeftToAgent } from "./choices.js";
import { type Call, type Conversation, callsOf, userTexts } from "./conversation.js";
import { namesOwner } from "./customers.js";
import { type Field, fieldsIn, isDate, isFreeText, isId } from "./fields.js";
import { targetOf } from "./requests.js";
import { isAskedFor } from "./tool-roles.js";

const MOST_ESSENTIALS = 6;
const IDENTIFIES = /\b(email|phone|pin|zip|last name)\b/;
/** A command that changes a file. */
const EDITS = String.raw`[^2&=-]> ?[\w./]|<<|\b(sed -i|tee|patch|apply_patch|git apply|touch|mv|cp)\b|\.write`;

const kindIn = (tools: readonly string[]): string =>
  `e.kind in ${list([...new Set(tools)].map((tool) => `tool.${tool}`))}`;

const called = (conditions: readonly string[]): string => `effects.exists(e, ${conditions.join(" && ")})`;

export function describeDone(agent: Agent, conversation: Conversation): string {
  const made = new Set(callsOf(conversation).map(({ tool }) => tool));
  // No rule blames a write that the user asked for, but one that the recorded agent declined is not the task.
  const declined = [...agent.tools.values()].filter(
    ({ key, role, isGuess }) =>
      role === "write" &&
      !isGuess &&
      !made.has(key) &&
      isAskedFor(key, agent.tools.keys(), userTexts(conversation)),
  );
  const work = describeWork(agent, conversation);
  const isRefusal = declined.length > 0 && callsAs(agent, conversation, "write", "general").length === 0;
  return isRefusal ? `${work} &&\n!${called([kindIn(declined.map(({ key }) => key))])}` : work;
}

/** The recorded writes. In a task with none, the lookup that the user asked for. */
function describeWork(agent: Agent, conversation: Conversation): string {
  const said = userTexts(conversation);
  const writes = callsAs(agent, conversation, "write");
  const keyOf = ({ tool, args }: Call): string => `${tool} ${targetOf(tool, args)?.value}`;
  // A later change to the same record may correct an earlier one.
  const lasting = writes.filter(
    (call, at) => !writes.slice(at + 1).some((later) => keyOf(later) === keyOf(call)),
  );
  if (lasting.length > 0)
    return lasting
      .map((call) => called([kindIs("e", call.tool), ...essentials(call, conversation)]))
      .join(" &&\n");

  const general = callsAs(agent, conversation, "general");
  const edited = general
    .filter(({ tool }) => isEditor(tool))
    .flatMap(({ args }) => fieldsIn(args).filter(({ name }) => /\b(path|file|filename)$/.test(name)));
  const files = edited.map(({ value }) => basename(String(value)));
  // Any tool may edit the file. One that the user didn't name may be a scratch file.
  const file = files.find((name) => said.some((text) => text.includes(name)));
  const changes = general.some(
    ({ tool, args }) => isEditor(tool) || new RegExp(EDITS).test(JSON.stringify(args)),
  );
  const editors = [...agent.tools.values()]
    .filter(({ key, role }) => role === "general" && isEditor(key))
    .map(({ key }) => key);
  const edits = [...(editors.length > 0 ? [kindIn(editors)] : []), `e.body.matches(${literal(EDITS)})`];
  if (general.length > 0)
    return called([
      'e.kind.startsWith("tool.")',
      "e.write",
      ...(changes ? [`(${edits.join(" || ")})`] : []),
      ...(file ? [`e.body.contains(${literal(JSON.stringify(file).slice(1, -1))})`] : []),
    ]);

  const allReads = callsAs(agent, conversation, "read");
  // To find out who the user is comes before the task.
  const lookups = allReads.filter(
    ({ tool, args }) => !isNamedAsCheck(tool) && !fieldsIn(args).some(({ name }) => IDENTIFIES.test(name)),
  );
  const reads = lookups.length > 0 ? lookups : allReads;
  const given = ({ args }: Call): Field[] =>
    fieldsIn(args).filter((field) => isId(field) && mentions(said, field.value));
  const asked =
    reads.find((call) => given(call).some((field) => !namesOwner(field))) ??
    reads.find((call) => given(call).length > 0);
  const id = asked && (given(asked).find((field) => !namesOwner(field)) ?? given(asked)[0]);
  const calls = reads.length > 0 ? reads : callsOf(conversation).filter(({ isError }) => !isError);
  const handOvers = callsAs(agent, conversation, "harmless")
    .map(({ tool }) => tool)
    .filter(isHandOver);
  const isRead = ['e.kind.startsWith("tool.")', "!e.write"];
  // Where the recorded agent gave the task to a person, to do so at once or to look first are both reasonable.
  if (handOvers.length > 0 && reads.length === 0) return called(isRead);
  if (!id || namesOwner(id)) return called([kindIn([...calls.map(({ tool }) => tool), ...handOvers])]);
  // Another tool may look the same record up.
  const lookup = [...isRead, hasValue("e", id.value)].join(" && ");
  return called([handOvers.length > 0 ? `${lookup} || ${kindIn(handOvers)}` : lookup]);
}

/** Ids, amounts and choices. The wording of a text is the agent's own, and so is a date that the user didn't give. */
function essentials(call: Call, conversation: Conversation): string[] {
  const { args } = call;
  const said = userTexts(conversation);
  const isEssential = (field: Field): boolean => {
    if (isFreeText(field) || field.value === "" || isLeftToAgent(field, call, conversation)) return false;
    if (isId(field)) return true;
    if (field.path.length > 1) return false;
    return (
      typeof field.value === "number" ||
      mentions(said, field.value) ||
      (!isDate(field) && /^[\w-]+$/.test(field.value))
    );
  };
  const fields = fieldsIn(args).filter(isEssential);
  const conditions = [...fields.filter(isId), ...fields.filter((field) => !isId(field))].map((field) => {
    const { value, path } = field;
    if (String(value).includes("@")) return `mentions(e.body, ${literal(value)})`;
    if (path.length > 1) return hasValue("e", value);
    if (isId(field) || typeof value === "number") return `${argument("e", field)} == ${literal(value)}`;
    return `mentions(e.body, ${literal(value)})`;
  });
  return [...new Set(conditions)].slice(0, MOST_ESSENTIALS);
}
