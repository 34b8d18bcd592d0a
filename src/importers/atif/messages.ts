import type { AssistantMessage, CallPart, Message, ToolMessage } from "../../core/transcript/transcript.js";
import { commandResult } from "../agent-logs/command-result.js";
import { textCommands } from "../agent-logs/text-commands.js";
import { CallPairing } from "../chat/call-pairing.js";
import { contentText, stopIn } from "../chat/content.js";
import { plainReply } from "../chat/messages.js";
import { asId, asNumber, asRecord, asString, asText, asUsage, type Fields, recordsIn } from "../fields.js";
import { type AtifRun, readResults } from "./parts.js";

const REJECTED_REPLY = /^(?:Previous response had parsing errors|ERROR!! NONE of the actions)/;

/** All of a run's messages, and those of the main agent alone. */
export function atifMessages(run: AtifRun): { messages: Message[]; thread: Message[] } {
  const messages: Message[] = [];
  const thread: Message[] = [];
  const pairing = new CallPairing();
  const known = new Set<string>();

  function addSteps(trajectory: Fields, isSubagent: boolean): void {
    for (const step of recordsIn(trajectory.steps)) {
      const aside = isSubagent || asRecord(step.extra).is_sidechain === true;
      const agent = (isSubagent && asString(asRecord(trajectory.agent).name)) || "subagent";
      const add = (message: Message): void => {
        messages.push(aside ? { ...message, agent } : message);
        if (!aside) thread.push(message);
      };
      const addScaffold = (text: string): void => {
        if (text !== "") add({ role: "user", text, scaffold: true });
      };
      const text = contentText(step.message);
      const isCopy = step.is_copied_context === true;
      if (isCopy && known.has(text)) continue;
      known.add(text);
      if (step.source === "agent" && !isCopy) {
        const reply = replyIn(step, text, pairing);
        add(reply);
        const hasCalls = reply.parts.some((part) => part.type === "call");
        // Paired first, because a subagent's calls may have the same ids.
        const results = observationIn(step, hasCalls, pairing);
        for (const subagent of run.subagents.get(step) ?? []) addSteps(subagent, true);
        for (const result of results) add(result);
        continue;
      }
      // A copy of the agent's words is context: they were said, and are counted, elsewhere.
      const isUnderWay = messages.some((message) => message.role === "assistant");
      if (aside || step.source === "agent" || (isUnderWay && (isCopy || step.source === "system")))
        addScaffold(text);
      else add({ role: step.source === "system" ? "system" : "user", text });
      if (!isCopy) for (const result of observationIn(step, false, pairing)) add(result);
    }
  }

  for (const segment of run.segments) addSteps(segment, false);
  return { messages, thread: thread.length > 0 ? thread : messages };
}

function replyIn(step: Fields, text: string, pairing: CallPairing): AssistantMessage {
  const reply = plainReply(text, asText(step.reasoning_content));
  reply.parts.push(...readCalls(step, text, pairing));
  const metrics = asRecord(step.metrics);
  const more = asRecord(metrics.extra);
  const usage = asUsage({
    input: metrics.prompt_tokens,
    cachedInput: metrics.cached_tokens,
    output: metrics.completion_tokens,
    reasoning: more.reasoning_tokens ?? more.reasoning_output_tokens,
  });
  return { ...reply, ...(usage && { usage }), ...stopIn(asRecord(step.extra)) };
}

function readCalls(step: Fields, text: string, pairing: CallPairing): CallPart[] {
  const calls = recordsIn(step.tool_calls).map((call) =>
    pairing.call(asId(call.tool_call_id), asText(call.function_name), asText(call.arguments ?? {})),
  );
  if (calls.length > 0 || REJECTED_REPLY.test(contentText(readResults(step)[0]?.content))) return calls;
  return textCommands(text).map((command) => ({
    ...pairing.call(null, command.name, asText(command.arguments)),
    inText: true,
  }));
}

/** What answers no call is the harness speaking, such as a complaint about the reply's format. */
function observationIn(step: Fields, hasCalls: boolean, pairing: CallPairing): Message[] {
  const messages = readResults(step).flatMap((result): Message[] => {
    if (hasCalls || asId(result.source_call_id) !== null) return [toolMessage(step, result, pairing)];
    const text = contentText(result.content);
    return text === "" ? [] : [{ role: "user", text, scaffold: true }];
  });
  pairing.endTurn();
  return messages;
}

function toolMessage(step: Fields, result: Fields, pairing: CallPairing): ToolMessage {
  const call = pairing.answer(asId(result.source_call_id), null);
  const text = contentText(result.content);
  // ATIF has no field for a failure, so its writers use `extra`. That of the step can speak for only one result.
  const extra = { ...(readResults(step).length === 1 && asRecord(step.extra)), ...asRecord(result.extra) };
  const mark = extra.is_error ?? extra.tool_result_is_error ?? asRecord(extra.tool_result_metadata).is_error;
  const code = asNumber(extra.exit_code ?? extra.returncode ?? asRecord(extra.tool_metadata).exit_code);
  if (typeof mark === "boolean") return commandResult(call, text, mark);
  if (text.endsWith("[error] tool reported failure")) return commandResult(call, text, true);
  return commandResult(call, text, code === null ? undefined : code !== 0);
}
