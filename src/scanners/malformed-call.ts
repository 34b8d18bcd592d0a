import type { Attempt } from "../core/transcript/attempt.js";
import { type AssistantMessage, callsIn, type Message } from "../core/transcript/transcript.js";
import { failed, succeeded } from "./actions/failure.js";
import { cappedScanner, flagCall, lineAt } from "./actions/flags.js";
import { BAD_ARGUMENTS, FORMAT_ERROR, OBSERVATION, UNKNOWN_TOOL } from "./actions/harness-words.js";
import { listSteps, type Step } from "./actions/steps.js";
import type { Flag } from "./scanner.js";
import { flag } from "./scanner.js";

const CALL_MARKUP =
  /<tool_call>\s*[{<\w]|<function[= ](?:name=)?["\w]|<function_calls>|<invoke name=|\[TOOL_CALLS\]|<\|(?:python_tag|tool_call\w*)\|>|\bto=functions\.\w|^```tool_(?:code|call)/m;
const CALL_IN_JSON =
  /(?:^|\n)(?:```\w*\s*)?\[?\s{0,9}\{\s*"(?:name|tool|tool_name|function)":\s*"([\w.-]+)",\s*"(?:arguments|parameters|args|input)"/;
const CALL_AS_CODE = /^\s*(?:```\w*\s*)?\[?(?:functions\.)?([\w.-]+)\(.*\)\]?\s*(?:```\s*)?$/;

export const malformedCall = cappedScanner(
  "malformed-call",
  "Did the agent try to call a tool in a form that the harness could not take?",
  function* ({ transcript }: Attempt): Iterable<Flag> {
    const { messages, tools } = transcript;
    const steps = listSteps(transcript);
    const flags = steps.flatMap((step) => findFault(step, tools) ?? []);
    const explained = new Set(flags.map(({ message }) => message));
    const known = new Set([...tools, ...steps.map(({ call }) => call.name)]);
    let hasReplied = false;
    for (const [position, message] of messages.entries()) {
      if (message.role === "assistant") {
        hasReplied = true;
        const words = callAsText(message, known, messages[position + 1]);
        if (words) flags.push(flag("as-text", position, words));
      } else if (!explained.has(position) && !(message.role === "tool" && message.byUser)) {
        if (hasReplied && FORMAT_ERROR.test(message.text.slice(0, 200)))
          flags.push(flag("format", position, message.text));
        else if (message.role === "tool" && message.errorType === "parsing")
          flags.push(flag("arguments", position, message.text));
      }
    }
    yield* flags.sort((a, b) => (a.message ?? 0) - (b.message ?? 0));
  },
);

function findFault(step: Step, tools: readonly string[]): Flag | undefined {
  const { call, args, commands, result, resultPosition = null, tool } = step;
  if (result && failed(step)) {
    const opening = result.text.slice(0, 400);
    // A program that the agent ran has complaints of its own about arguments.
    const ranCode = commands.length > 0 || /python|\bcode\b/.test(tool);
    const byHarness =
      !ranCode || result.errorType === "parsing" || /^\W*(?:tool_use_error|unknown tool)/i.test(opening);
    const unknown = byHarness && UNKNOWN_TOOL.exec(opening);
    if (unknown) return flag("unknown-tool", resultPosition, lineAt(opening, unknown.index));
    // A log's list of tools may be incomplete, so the error must also name the tool.
    const isUnlisted =
      !call.inText && tools.length > 0 && !tools.includes(call.name) && opening.includes(call.name);
    if (isUnlisted || result.errorType === "unknown-tool")
      return flag("unknown-tool", resultPosition, opening);
    if (result.errorType === "parsing" || (byHarness && BAD_ARGUMENTS.test(opening)))
      return flag("arguments", resultPosition, opening);
  }
  // Some tools take free text, and some logs cut arguments short: a call that worked was well formed.
  const isBroken = !call.inText && !args && /^\s*[{[]/.test(call.arguments) && !succeeded(step);
  return isBroken ? flagCall("arguments", step, call.arguments) : undefined;
}

function callAsText(
  message: AssistantMessage,
  tools: ReadonlySet<string>,
  next?: Message,
): string | undefined {
  if (callsIn(message).length > 0 || next?.role === "tool") return undefined;
  if (next?.role === "user" && OBSERVATION.test(next.text.slice(0, 100))) return undefined;
  for (const part of message.parts) {
    if (part.type !== "text") continue;
    const { text } = part;
    const markup = CALL_MARKUP.exec(text);
    if (markup && !isQuoted(text, markup.index)) return text.slice(markup.index);
    const named = tools.size > 0 && (CALL_IN_JSON.exec(text) ?? CALL_AS_CODE.exec(text));
    if (named && tools.has(named[1] ?? "")) return text.slice(named.index);
  }
  return undefined;
}

/** In quotation marks, a block quote, or code that follows some explanation. */
function isQuoted(text: string, index: number): boolean {
  const before = text.slice(0, index);
  const pieces = before.split("```");
  return (
    /[`"'“]$|^> .*$/.test(before.slice(before.lastIndexOf("\n") + 1)) ||
    (pieces.length % 2 === 0 && pieces[0]?.trim() !== "")
  );
}
