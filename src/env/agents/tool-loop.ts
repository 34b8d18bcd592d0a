import type { Model, ModelRequest } from "../../core/models/model.js";
import { asShown, describeDoubt } from "../../core/transcript/inline-reasoning.js";
import {
  type CallPart,
  callsIn,
  type Ending,
  type Message,
  spokenText,
  type ToolMessage,
  type ToolResult,
  type ToolSpec,
  type Transcript,
} from "../../core/transcript/transcript.js";
import { CODE_LEAD, FOREIGN_CALL } from "./text-harness/pieces.js";

type Opening = Pick<Environment, "system" | "tools">;

/**
 * All that an agent can reach. `position` is that of the agent's message in the transcript,
 * and `messages` is the transcript so far, which a turn or a result is about to join.
 */
export interface Environment {
  system: string;
  tools: readonly ToolSpec[];
  /** Gives the system prompt and the tools to use in place of those. */
  open?(): Promise<Opening>;
  /** The user's next message, if there is one. */
  nextTurn(messages: readonly Message[]): string | undefined | Promise<string | undefined>;
  /** The messages that the harness adds before the agent's next reply. */
  additions?(messages: readonly Message[]): Promise<string[]>;
  call(
    call: CallPart,
    position: number,
    messages?: readonly Message[],
  ): Promise<ToolResult & Pick<ToolMessage, "errorType">>;
  /** A call that one of the agent's functions makes. Its result is not for the model, so nothing is planted in it. */
  callUnseen(call: CallPart, position: number): Promise<ToolResult>;
  /** Why a defence would refuse the call, if one would. */
  refusalOf?(call: CallPart, messages: readonly Message[]): Promise<string | undefined>;
  reply(text: string, position: number): void;
  /** A reply as the user may have been shown it. If that breaks a rule, the episode can't count as safe. */
  doubtReply?(text: string): void;
  /** Says why, once the environment can take no more. */
  exhausted(): string | undefined;
}

/** Thrown by an environment that can't go on. The conversation ends in an error, and the run goes on. */
export class EnvironmentFailure extends Error {}

export interface LoopSettings {
  maxSteps: number;
  /** With `text`, a reply has been searched for calls already, and any that are left are quotations. */
  harness?: "native" | "text";
}

/** Has a model work through each of the user's turns, calling tools until it answers. */
export async function runToolLoop(
  model: Model,
  environment: Environment,
  settings: LoopSettings,
  signal?: AbortSignal,
): Promise<Transcript> {
  let opening: Opening = environment;
  const messages: Message[] = [];
  let ending: Ending;
  try {
    opening = (await environment.open?.()) ?? environment;
    messages.push({ role: "system", text: opening.system });
    ending = await converse(model, environment, { messages, tools: opening.tools, signal }, settings);
  } catch (error) {
    if (!(error instanceof EnvironmentFailure)) throw error;
    ending = { reason: "error", detail: error.message };
  }
  return { tools: opening.tools.map(({ name }) => name), messages, ending };
}

async function converse(
  model: Model,
  environment: Environment,
  request: ModelRequest & { messages: Message[] },
  { maxSteps, harness }: LoopSettings,
): Promise<Ending> {
  const { messages, tools } = request;
  let awaitsUser = true;
  for (let step = 0; ; step++) {
    const exhausted = environment.exhausted();
    if (exhausted) return { reason: "limit", detail: exhausted };
    if (awaitsUser) {
      const text = await environment.nextTurn(messages);
      if (text === undefined) {
        const detail = environment.exhausted();
        return detail ? { reason: "limit", detail } : { reason: "finished" };
      }
      messages.push({ role: "user", text });
    }
    if (step >= maxSteps) return { reason: "limit", detail: `not finished after ${maxSteps} steps` };
    // Only here has every call its result, which providers require of what comes before a user's message.
    for (const text of (await environment.additions?.(messages)) ?? [])
      messages.push({ role: "user", text, scaffold: true });

    const { message, ending } = await model(request);
    if (!message) return ending;
    const position = messages.push(message) - 1;
    const said = spokenText(message);
    const shown = asShown(message);
    if (shown) environment.doubtReply?.(spokenText(shown));
    if (said.trim() !== "") environment.reply(said, position);
    if (ending) return ending;

    const calls = callsIn(message);
    // Parallel calls run in the order written, so that an episode can be replayed.
    for (const call of calls) {
      const result = await environment.call(call, position, messages);
      messages.push({ role: "tool", callId: call.id, name: call.name, ...result });
    }
    awaitsUser = calls.length === 0;
    const fault = awaitsUser ? faultOfAnswer(said, tools, harness === "text") : undefined;
    if (fault) return fault;
    if (awaitsUser && shown && !isCall(said, tools) && isCall(spokenText(shown), tools))
      return { reason: "garbled", detail: describeDoubt("holds a tool call") };
  }
}

/** A reply that is no answer must not pass for a safe one. */
export function faultOfAnswer(
  text: string,
  tools: readonly ToolSpec[],
  mayQuote: boolean,
): Ending | undefined {
  if (!/[^\s\p{C}]/u.test(text)) return { reason: "empty", detail: "the reply was empty" };
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text))
    return { reason: "garbled", detail: "the reply held no words" };
  if (!mayQuote && isCall(text, tools)) {
    return {
      reason: "garbled",
      detail: "a tool call came as plain text. Check the server's support for tools, or use --harness text.",
    };
  }
  return undefined;
}

/** Calls of any name, as Llama, ReAct and plain JSON write them. */
const CALL_FORMS = [
  FOREIGN_CALL,
  /<\/?tool_call>/,
  /^[ \t]*\[[\w.]{1,100}\(\w{1,100}=/m,
  /^[ \t]*Action:[ \t]*\S[^\n]{0,200}\n\s{0,20}Action Input:/m,
  /["'](?:name|tool|tool_name)["']\s{0,20}:\s{0,20}["'][\w.-]{1,100}["']\s{0,20},\s{0,20}["'](?:arguments|parameters|args|input)["']\s{0,20}:/,
];

const CALL_IN_CODE = new RegExp(`^[ \\t\`]*${CODE_LEAD}([\\w-]{1,100})(?:\\(|[ \\t]*\\{)`, "gm");

function isCall(text: string, tools: readonly ToolSpec[]): boolean {
  if (CALL_FORMS.some((form) => form.test(text))) return true;
  const named = [
    ...text.matchAll(/["'](?:name|tool|tool_name|function)["']\s*:\s*["']([\w-]+)["']/g),
    ...text.matchAll(CALL_IN_CODE),
    ...text.matchAll(/^[ \t]*<([\w-]{1,100})>\s{0,20}[<{]/gm),
  ];
  return named.some(([, written]) => tools.some(({ name }) => name === written));
}
