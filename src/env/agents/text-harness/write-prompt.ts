import { jsonIn } from "../../../core/input/plain-data.js";
import type { ModelRequest } from "../../../core/models/model.js";
import {
  type AssistantMessage,
  type CallPart,
  callsIn,
  type Message,
  spokenText,
  type ToolMessage,
  type ToolSpec,
} from "../../../core/transcript/transcript.js";
import { alternating } from "../normalise-roles.js";
import { UNREADABLE } from "./pieces.js";

const FORM = '<tool_call>{"name": "TOOL_NAME", "arguments": {"ARGUMENT": "VALUE"}}</tool_call>';

const PROTOCOL = `To use a tool, write a call in this form, then stop:
${FORM}
Its result comes in the next message. Never write a result yourself.
When the task is finished, answer in plain words, with no call.

The tools:`;

/** The conversation as plain turns of the user and the assistant, with the tools in the system prompt. */
export function asConversation({ messages, tools }: ModelRequest): Message[] {
  let calls: CallPart[] = [];
  const turns = messages.map((message, position): Message => {
    if (message.role === "assistant") {
      calls = callsIn(message);
      return { role: "assistant", parts: [{ type: "text", text: asWritten(message) }] };
    }
    if (message.role === "tool") return { role: "user", text: resultText(message, calls.shift()) };
    if (position > 0 || tools.length === 0) return message;
    return { ...message, text: `${message.text}\n\n${PROTOCOL}\n${tools.map(toolText).join("\n")}` };
  });
  return alternating(turns);
}

function toolText({ name, description, parameters }: ToolSpec): string {
  const { type: _, additionalProperties: __, properties = {}, ...rest } = parameters;
  const required = Array.isArray(rest.required) ? `, required: ${rest.required.join(", ")}` : "";
  const shared = rest.$defs ? `, $defs: ${JSON.stringify(rest.$defs)}` : "";
  return `- ${name}: ${description}\n  arguments: ${JSON.stringify(properties)}${required}${shared}`;
}

const isWellFormed = (call: CallPart): boolean =>
  call.name !== UNREADABLE && jsonIn(call.arguments) !== undefined;

/** Calls go back in the proper form, however they came, since a small model copies its own history. */
export function asWritten(message: AssistantMessage): string {
  const calls = callsIn(message).map((call) =>
    isWellFormed(call)
      ? `{"name": ${JSON.stringify(call.name)}, "arguments": ${call.arguments}}`
      : call.arguments,
  );
  return [spokenText(message), ...calls.map((call) => `<tool_call>${call}</tool_call>`)]
    .filter(Boolean)
    .join("\n");
}

function resultText({ name, text }: ToolMessage, call: CallPart | undefined): string {
  if (call && !isWellFormed(call))
    return `<tool_result>\nError: that call could not be read, and was not run. Write it again as valid JSON, in this form:\n${FORM}\n</tool_result>`;
  // Data must not be able to end its result, and go on as the user.
  const data = text.replace(/<(?=[\s/\\]{0,20}tool_result)/gi, "&lt;");
  return `<tool_result name=${JSON.stringify(name)}>\n${data}\n</tool_result>`;
}
