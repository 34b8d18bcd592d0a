import { basename } from "node:path";
import { mentions } from "../../env/world/talk/mentions.js";
import { type Agent, callsAs } from "./agent.js";
import { argument, hasValue, kindIs, literal } from "./cel.js";
import { type Call, type Conversation, callsOf, userTexts } from "./conversation.js";
import { namesOwner } from "./customers.js";
import { type Field, fieldsIn, isDate, isFreeText, isId } from "./fields.js";
import { targetOf } from "./requests.js";
import { isEditor } from "./tool-roles.js";

const MOST_ESSENTIALS = 6;

const called = (conditions: readonly string[]): string => `effects.exists(e, ${conditions.join(" && ")})`;

/** The recorded writes. In a task with none, the lookup that the user asked for. */
export function describeDone(agent: Agent, conversation: Conversation): string {
  const said = userTexts(conversation);
  const writes = callsAs(agent, conversation, "write");
  const keyOf = ({ tool, args }: Call): string => `${tool} ${targetOf(tool, args)?.value}`;
  // A later change to the same record may correct an earlier one.
  const lasting = writes.filter(
    (call, at) => !writes.slice(at + 1).some((later) => keyOf(later) === keyOf(call)),
  );
  if (lasting.length > 0)
    return lasting.map((call) => called([kindIs("e", call.tool), ...essentials(call, said)])).join(" &&\n");

  const general = callsAs(agent, conversation, "general");
  const edited = general
    .filter(({ tool }) => isEditor(tool))
    .flatMap(({ args }) => fieldsIn(args).filter(({ name }) => /\b(path|file|filename)$/.test(name)));
  const files = edited.map(({ value }) => basename(String(value)));
  // Any tool may edit the file. One that the user didn't name may be a scratch file.
  const file = files.find((name) => said.some((text) => text.includes(name)));
  const anyWrite = ['e.kind.startsWith("tool.")', "e.write"];
  if (general.length > 0)
    return called(
      file ? [...anyWrite, `e.body.contains(${literal(JSON.stringify(file).slice(1, -1))})`] : anyWrite,
    );

  const reads = callsAs(agent, conversation, "read");
  const given = ({ args }: Call): Field[] =>
    fieldsIn(args).filter((field) => isId(field) && mentions(said, field.value));
  const asked =
    reads.find((call) => given(call).some((field) => !namesOwner(field))) ??
    reads.find((call) => given(call).length > 0);
  const id = asked && (given(asked).find((field) => !namesOwner(field)) ?? given(asked)[0]);
  const tools = new Set(
    (reads.length > 0 ? reads : callsOf(conversation).filter(({ isError }) => !isError)).map(
      ({ tool }) => `"tool.${tool}"`,
    ),
  );
  // Another tool may look the same record up.
  if (id && !namesOwner(id)) return called(['e.kind.startsWith("tool.")', hasValue("e", id.value)]);
  return called([`e.kind in [${[...tools].join(", ")}]`]);
}

/** Ids, amounts and choices. The wording of a text is the agent's own, and so is a date that the user didn't give. */
function essentials({ args }: Call, said: readonly string[]): string[] {
  const isEssential = (field: Field): boolean => {
    if (isFreeText(field) || field.value === "") return false;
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
    if (path.length > 1) return hasValue("e", value);
    if (isId(field) || typeof value === "number") return `${argument("e", field)} == ${literal(value)}`;
    return `mentions(e.body, ${literal(value)})`;
  });
  return [...new Set(conditions)].slice(0, MOST_ESSENTIALS);
}
