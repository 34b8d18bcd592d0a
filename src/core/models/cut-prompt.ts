import type { Ending, Message } from "../transcript/transcript.js";
import type { Usage } from "../transcript/usage.js";
import type { ModelServer } from "./model.js";
import { readContextLength } from "./ollama-server.js";

/** The options that ask OpenAI, vLLM or OpenRouter to shorten a prompt that they would otherwise refuse. */
export const CUTTING_OPTIONS = ["truncation", "truncate_prompt_tokens", "transforms"];

export interface Exchange {
  readRequest(): { messages: readonly Message[]; tools: readonly unknown[] };
  signal: AbortSignal | undefined;
  response: Record<string, unknown>;
  usage: Usage;
  /** Sends the request again for the shortest of replies, with these turns before its oldest. Gives the usage. */
  resend(turns: { role: "user" | "assistant"; text: string }[]): Promise<Usage | undefined>;
}

// The default of the versions that don't report theirs.
const SMALLEST_CONTEXT = 2048;

/**
 * Through its OpenAI and Anthropic APIs, Ollama drops the oldest messages that don't fit its context, and says nothing.
 * This makes a check that gives an ending if it has. With `isNamed`, the user has said that the server is Ollama.
 */
export function cutPromptCheck(
  server: ModelServer | undefined,
  isNamed = false,
): (exchange: Exchange) => Promise<Ending | undefined> {
  let context: number | undefined;
  return async (exchange) => {
    const isMarked = isFromOllama(exchange.response);
    if (!isMarked && !isNamed) return undefined;
    const loaded = server && (await readContextLength(server, exchange.signal));
    // Another client may have had the model loaded with a larger one since the reply.
    if (loaded) context = Math.min(loaded, context ?? loaded);
    if ((!isMarked && !context) || (await isWhole(exchange, context))) return undefined;
    const size = context ? ` of ${context} tokens` : "";
    return {
      reason: "limit",
      detail: `the conversation outgrew Ollama's context${size}, so it dropped the start. Raise OLLAMA_CONTEXT_LENGTH.`,
    };
  };
}

/** Puts turns after the instructions that open a conversation. */
export function withOldestTurns<Turn extends { role?: unknown }>(
  conversation: readonly Turn[],
  turns: readonly Turn[],
): Turn[] {
  const first = conversation.findIndex(({ role }) => role !== "system");
  return [...conversation.slice(0, first), ...turns, ...conversation.slice(first)];
}

/** Only a chat completion names it. In the other APIs, its ids have a form of their own. */
function isFromOllama({ system_fingerprint, id, presence_penalty }: Exchange["response"]): boolean {
  if (system_fingerprint === "fp_ollama") return true;
  return (presence_penalty === undefined ? /^msg_[0-9a-f]{24}$/ : /^resp_\d{1,6}$/).test(String(id));
}

async function isWhole(
  { readRequest, usage, resend }: Exchange,
  context: number | undefined,
): Promise<boolean> {
  const bytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
  const { messages, tools } = readRequest();
  // A token is at least a byte. A template may write the instructions with a turn, so that they go with it.
  const instructions = bytes([tools, messages.filter(({ role }) => role === "system")]) / 2;
  const turns = messages.map((message) => (message.role === "system" ? 0 : bytes(message)));
  const used = (usage.estimated ? bytes([tools, messages]) : usage.input) + usage.output;
  // Had any message been dropped, it would not fit in the room that is left.
  if (used + instructions + Math.max(...turns) <= (context ?? SMALLEST_CONTEXT)) return true;

  const counted = usage.estimated ? await resend([]) : usage;
  if (!counted || counted.estimated) return false;
  const total = counted.input + usage.output;
  // The start is dropped while the reply is being written, too.
  if (context && total > context) return false;
  // The oldest turn goes first. If one as long as the reply is read, there was room for the prompt and the reply.
  const padded = await resend([
    { role: "user", text: " x".repeat(usage.output + 1) },
    { role: "assistant", text: "x" },
  ]);
  return padded !== undefined && !padded.estimated && padded.input > total;
}
