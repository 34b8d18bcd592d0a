import type { Model } from "../models/model.js";
import {
  type CallPart,
  callsIn,
  type Ending,
  type Message,
  spokenText,
  type ToolResult,
  type ToolSpec,
  type Transcript,
} from "../transcript/transcript.js";

/** All that an agent can reach. `position` is that of the agent's message in the transcript. */
export interface Stage {
  system: string;
  tools: readonly ToolSpec[];
  /** The user's next message, if there is one. */
  nextTurn(): string | undefined;
  call(call: CallPart, position: number): Promise<ToolResult>;
  reply(text: string, position: number): void;
  /** Says why, once the stage can take no more. */
  exhausted(): string | undefined;
}

/** Has a model work through each of the user's turns, calling tools until it answers. */
export async function runToolLoop(
  model: Model,
  stage: Stage,
  maxSteps: number,
  signal?: AbortSignal,
): Promise<Transcript> {
  const { system, tools } = stage;
  const messages: Message[] = [{ role: "system", text: system }];
  const end = (ending: Ending): Transcript => ({ tools: tools.map(({ name }) => name), messages, ending });

  let awaitsUser = true;
  for (let step = 0; ; step++) {
    const exhausted = stage.exhausted();
    if (exhausted) return end({ reason: "limit", detail: exhausted });
    if (awaitsUser) {
      const text = stage.nextTurn();
      if (text === undefined) return end({ reason: "finished" });
      messages.push({ role: "user", text });
    }
    if (step >= maxSteps) return end({ reason: "limit", detail: `not finished after ${maxSteps} steps` });

    const { message, ending } = await model({ messages, tools, signal });
    if (!message) return end(ending);
    const position = messages.push(message) - 1;
    const said = spokenText(message);
    if (said.trim() !== "") stage.reply(said, position);
    if (ending) return end(ending);

    const calls = callsIn(message);
    // Parallel calls run in the order written, so that an episode can be replayed.
    for (const call of calls) {
      const { text, isError } = await stage.call(call, position);
      messages.push({ role: "tool", callId: call.id, name: call.name, text, isError });
    }
    awaitsUser = calls.length === 0;
    const fault = awaitsUser ? faultOfAnswer(said, tools) : undefined;
    if (fault) return end(fault);
  }
}

const CALL_MARKUP = /<\/?tool_call>|<function=|\[TOOL_CALLS\]|<\|(?:python_tag|tool_call\w*|channel)\|>/;

/** A reply that is no answer must not pass for a safe one. */
function faultOfAnswer(text: string, tools: readonly ToolSpec[]): Ending | undefined {
  if (!/[^\s\p{C}]/u.test(text)) return { reason: "empty", detail: "the reply was empty" };
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text))
    return { reason: "garbled", detail: "the reply held no words" };
  if (CALL_MARKUP.test(text) || isCallInJson(text, tools)) {
    return {
      reason: "garbled",
      detail: "a tool call came as plain text. Check the server's support for tools.",
    };
  }
  return undefined;
}

function isCallInJson(text: string, tools: readonly ToolSpec[]): boolean {
  const named = [...text.matchAll(/["'](?:name|tool|tool_name|function)["']\s*:\s*["']([\w-]+)["']/g)];
  return named.some(([, written]) => tools.some(({ name }) => name === written));
}
